// The functions that the linker chose: a client's own where it has one, and else ours. Rust would
// bind these names to its own definitions when it compiles them.

#include "ballsortpuzzle.h"

// In the order of `Linked` in linked.rs.
__attribute__((visibility("hidden"))) const void *const zap_linked[] = {
    generator, down_possible, check, game_field,
};
