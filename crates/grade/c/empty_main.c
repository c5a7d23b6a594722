/* Stands in for a student's main, so that modules can be linked without one. */
__attribute__((weak)) int main(void) { return 0; }
