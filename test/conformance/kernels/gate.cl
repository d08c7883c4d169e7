// Each kernel sets the second word, and runs until the host sets the first.
static void run(volatile global uint* flags) {
  flags[1] = 1;
  while (flags[0] == 0) {
  }
}

// These two can reach no memory but that of their arguments.
kernel void run_until_set(global uint* flags) { run(flags); }

kernel void run_then_store(global uint* flags, global uint* words, int index) {
  run(flags);
  words[index] = 7;
}

// The others could reach any.
kernel void run_at_address(ulong address) { run((global uint*)address); }

kernel void run_at_stored_address(global ulong* addresses) { run((global uint*)addresses[0]); }

typedef struct {
  global uint* flags;
} Wrapped;

kernel void run_at_stored_pointer(global ulong* place) { run(((global Wrapped*)place)->flags); }

__attribute__((noinline)) void run_in_callee(global Wrapped* wrapped) { run(wrapped->flags); }

kernel void run_through_a_call(global ulong* place) { run_in_callee((global Wrapped*)place); }
