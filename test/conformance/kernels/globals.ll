; LLVM IR, because OpenCL C cannot give a variable the name by which the host reaches it.

target triple = "spir64-unknown-unknown"

@table = addrspace(1) global [4 x i32] zeroinitializer, align 4, !spirv.Decorations !0

; table[1] += amount
define spir_kernel void @add_to_table(i32 %amount) {
  %slot = getelementptr [4 x i32], ptr addrspace(1) @table, i64 0, i64 1
  %old = load i32, ptr addrspace(1) %slot, align 4
  %new = add i32 %old, %amount
  store i32 %new, ptr addrspace(1) %slot, align 4
  ret void
}

!spirv.Source = !{!2}

!0 = !{!1}
!1 = !{i32 6147, i32 2, !"table"} ; HostAccessINTEL: read and write, under this name.
!2 = !{i32 4, i32 100000}         ; The source language that SYCL modules declare.
