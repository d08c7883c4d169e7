// Sets the second word, and runs until the host sets the first.
kernel void run_until_set(volatile global uint* flags) {
  flags[1] = 1;
  while (flags[0] == 0) {
  }
}
