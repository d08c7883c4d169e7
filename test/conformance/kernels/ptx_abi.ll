; Linked into each PTX module. The flag makes the compiler follow SYCL's launch ABI: local arguments
; are offsets, and a kernel has a twin that takes the global offset.

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"sycl-device", i32 1}
