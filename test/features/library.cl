int sum_over_group(int value) { return work_group_reduce_add(value); }
int twice(int value) { return 2 * value; }
