//! Randomness that is new at each run, so that no solver can have been tuned on it.

use std::env;
use std::hash::{BuildHasher, RandomState};

use rand::SeedableRng;
pub use rand::rngs::Xoshiro256PlusPlus as Random;

/// Prints its seed. The variable `SEED` repeats a run.
pub fn fresh_random() -> Random {
    let seed = match env::var("SEED") {
        Ok(seed) => seed.parse().expect("SEED is a whole number"),
        Err(_) => RandomState::new().hash_one(()) % 1_000_000_000,
    };
    println!("SEED={seed}");
    Random::seed_from_u64(seed)
}
