// What the kernels use of OpenCL C, for NVIDIA's GPUs. The compiler has no library for it.
#pragma once

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long size_t;
typedef uint uint4 __attribute__((ext_vector_type(4)));

// The compiler's own `kernel` makes an entry point that calls another, which PTX forbids.
#define kernel __attribute__((nvptx_kernel))
// The suite gives the size as the program's metadata, as the SYCL runtime does.
#define reqd_work_group_size(...)

#define BY_DIMENSION(name, d)                  \
  ((d) == 0   ? __nvvm_read_ptx_sreg_##name##_x() \
   : (d) == 1 ? __nvvm_read_ptx_sreg_##name##_y() \
              : __nvvm_read_ptx_sreg_##name##_z())
#define get_local_id(d) ((size_t)BY_DIMENSION(tid, d))
#define get_local_size(d) ((size_t)BY_DIMENSION(ntid, d))
#define get_global_size(d) (BY_DIMENSION(nctaid, d) * get_local_size(d))
#define get_global_offset(d) ((size_t)__builtin_ptx_implicit_offset()[d])
#define get_global_id(d) \
  (BY_DIMENSION(ctaid, d) * get_local_size(d) + get_local_id(d) + get_global_offset(d))

#define barrier(fence) __syncthreads()
#define atomic_add(place, amount) __atomic_fetch_add(place, amount, __ATOMIC_RELAXED)
