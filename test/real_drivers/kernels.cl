kernel void increment(global uint* words) { ++words[get_global_id(0)]; }

kernel void set(global uint* words, uint value) { words[get_global_id(0)] = value; }
