// Of the drivers that the tests use, only Intel's for the CPU builds these.

kernel void reads_a_pipe(read_only pipe int source, global int* data) { read_pipe(source, data); }

kernel void enqueues(global int* data) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{
    data[0] = 1;
  });
}
