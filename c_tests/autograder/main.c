/* The autograder as a program of its own. */
#include "runner.h"

int main(int argc, char **argv) { return run_command(argv + (argc > 0)); }
