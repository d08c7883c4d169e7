// Ends once all its work-items have run at the same time.
kernel void meet(volatile global uint* arrived) {
  arrived[get_global_id(0)] = 1;
  for (size_t other = 0; other < get_global_size(0); ++other) {
    while (arrived[other] == 0) {
    }
  }
}

// Both read what the host may write, but only the second can wait for it.
__attribute__((noinline)) uint take(volatile global uint* counter) { return counter[0]; }

kernel void take_once(global uint* counter, global uint* words, uint count) {
  const uint ticket = take(counter);
  for (uint i = 0; i < count; ++i) words[i * ticket] = i;
}

kernel void take_until_set(global uint* counter) {
  while (take(counter) == 0) {
  }
}

#ifdef __SPIR__
kernel void say(uint word) { printf("%u\n", word); }
#endif

// Each other kernel sets the second word, and runs until the host sets the first.
static void run(volatile global uint* flags) {
  flags[1] = 1;
  while (flags[0] == 0) {
  }
}

// These can reach no memory but that of their arguments.
kernel void run_until_set(global uint* flags) { run(flags); }

kernel void run_then_store(global uint* flags, global uint* words, int index) {
  run(flags);
  words[index] = 7;
}

kernel void run_at_address(ulong address) { run((global uint*)address); }

typedef struct {
  ulong addresses[4];
} Table;

kernel void run_at_entry(Table table, int index) { run((global uint*)table.addresses[index]); }

kernel void run_at_moved_entry(Table table, int index) {
  table.addresses[index ^ 1] = table.addresses[index];
  run((global uint*)table.addresses[index | 1]);
}

// The others could reach any.
kernel void run_at_computed_address(ulong inverse) { run((global uint*)~inverse); }

kernel void run_at_overwritten_entry(global ulong* place, Table table, int index) {
  table.addresses[index] = place[0];
  run((global uint*)table.addresses[2 * index]);
}

__attribute__((noinline)) void overwrite(ulong* entry, global ulong* place) { *entry = place[0]; }

kernel void run_at_entry_from_a_call(global ulong* place, Table table, int index) {
  overwrite(&table.addresses[index], place);
  run((global uint*)table.addresses[2 * index]);
}

kernel void run_at_copied_entry(global Table* place, Table table, int index) {
  if (index == 0) table = *place;
  run((global uint*)table.addresses[2 * index]);
}

kernel void run_at_stored_address(global ulong* addresses) { run((global uint*)addresses[0]); }

typedef struct {
  global uint* flags;
} Wrapped;

kernel void run_at_stored_pointer(global ulong* place) { run(((global Wrapped*)place)->flags); }

__attribute__((noinline)) void run_in_callee(global Wrapped* wrapped) { run(wrapped->flags); }

kernel void run_through_a_call(global ulong* place) { run_in_callee((global Wrapped*)place); }
