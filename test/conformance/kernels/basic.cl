// Kernels for every test that needs no optional feature.

kernel void add(global uint* data, uint amount) { data[get_global_id(0)] += amount; }

kernel void add_atomically(global uint* total, uint amount) { atomic_add(total, amount); }

// Writes late, so that a command that fails to wait for it sees stale data. A xorshift state never
// reaches zero, but no compiler proves that, so the loop stays ahead of the stores.
kernel void fill_slowly(global uint* data, uint count, uint value, uint rounds) {
  uint state = value | 1;
  for (uint i = 0; i < rounds; ++i) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  }
  if (state != 0)
    for (uint i = 0; i < count; ++i) data[i] = value;
}

// Each work-item records its global id, local id and group size, one byte per dimension.
kernel void coordinates(global uint* out) {
  size_t index = 0;
  uint global_id = 0, local_id = 0, local_size = 0;
  for (int d = 2; d >= 0; --d) {
    index = index * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    global_id = global_id << 8 | get_global_id(d);
    local_id = local_id << 8 | get_local_id(d);
    local_size = local_size << 8 | get_local_size(d);
  }
  out[3 * index] = global_id;
  out[3 * index + 1] = local_id;
  out[3 * index + 2] = local_size;
}

__attribute__((reqd_work_group_size(4, 2, 1))) kernel void fixed_group(global uint* out) {
  if (get_global_id(0) == 0 && get_global_id(1) == 0) {
    out[0] = get_local_size(0);
    out[1] = get_local_size(1);
    out[2] = get_local_size(2);
  }
}

typedef struct {
  uchar tag;
  uint words[3];
  ulong wide;
} Record;

kernel void values(global uint* out, uchar a, ushort b, ulong c, float d, uint4 e, Record f) {
  out[0] = a;
  out[1] = b;
  out[2] = c >> 32;
  out[3] = (uint)(d * 4);
  out[4] = e.x;
  out[5] = e.w;
  out[6] = f.tag;
  out[7] = f.words[2];
  out[8] = f.wide >> 32;
}

// Two scratch areas, to show that local arguments do not overlap.
kernel void reverse_groups(global uint* data, local uint* low, local uint* high) {
  size_t here = get_local_id(0), there = get_local_size(0) - 1 - here;
  low[here] = data[get_global_id(0)] & 0xffff;
  high[here] = data[get_global_id(0)] & 0xffff0000;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = low[there] | high[there];
}

kernel void load_or_default(global uint* out, global const uint* in, uint fallback) {
  out[0] = in ? in[0] : fallback;
}

// Reaches memory that is not among its arguments.
kernel void store_at(ulong address, uint value) { *(global uint*)address = value; }
