// Every kernel of this folder runs as one work-group of 64, over as many zeros.

kernel void plain(global int* data) { data[get_global_id(0)] = 7; }

kernel void group_sum(global int* data) { data[get_global_id(0)] = work_group_reduce_add(1); }

kernel void group_vote(global int* data) {
  data[get_global_id(0)] = work_group_any(get_local_id(0) == 63) != 0;
}

__attribute__((noinline)) int inner(int value) { return work_group_broadcast(value, 63); }
__attribute__((noinline)) int outer(int value) { return inner(value) + 1; }
kernel void through_calls(global int* data) { data[get_global_id(0)] = outer(get_local_id(0)); }

kernel void sub_group_sum(global int* data) {
  data[get_global_id(0)] = sub_group_reduce_add(1) == get_sub_group_size();
}

kernel void sub_group_place(global int* data) {
  data[get_global_id(0)] = get_sub_group_local_id() < 64;
}

// Only the work-items of one sub-group need reach its barrier.
kernel void sub_group_barriers(global int* data) {
  const size_t i = get_global_id(0);
  if (get_sub_group_id() == 0) {
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    const int old = data[i];
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    data[i] = old + 1;
  }
}

// OpenCL 1.2 has barriers, copies by a whole work-group, these atomics and constant tables.
constant int table[4] = {3, 1, 4, 1};
kernel void opencl_1_2(global int* data) {
  local int staged[64];
  event_t copied = async_work_group_copy(staged, data, 64, 0);
  wait_group_events(1, &copied);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_add(data, table[get_local_id(0) % 4] + staged[0]);
}
