int sum_over_group(int value);
int twice(int value);

kernel void linked_sum(global int* data) { data[get_global_id(0)] = sum_over_group(1); }
kernel void linked_plain(global int* data) { data[get_global_id(0)] = twice(4); }
