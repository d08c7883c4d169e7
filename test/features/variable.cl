global int variable = 9;
kernel void program_variable(global int* data) {
  if (get_global_id(0) == 0) data[0] = variable++;
}
