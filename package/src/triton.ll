; What Intel's Triton takes from its library besides the math, for `tl.device_assert`: append this text
; to imf-spir.ll. Intel's drivers have the function that reports the failure and stops the kernel.
; Others do not, and would refuse a module that imports it.

define spir_func void @__assert_fail(i8 addrspace(4)* %message, i8 addrspace(4)* %file, i32 %line, i8 addrspace(4)* %function) nounwind {
  %global.x = call spir_func i64 @_Z13get_global_idj(i32 0)
  %global.y = call spir_func i64 @_Z13get_global_idj(i32 1)
  %global.z = call spir_func i64 @_Z13get_global_idj(i32 2)
  %local.x = call spir_func i64 @_Z12get_local_idj(i32 0)
  %local.y = call spir_func i64 @_Z12get_local_idj(i32 1)
  %local.z = call spir_func i64 @_Z12get_local_idj(i32 2)
  call spir_func void @__devicelib_assert_fail(i8 addrspace(4)* %message, i8 addrspace(4)* %file, i32 %line, i8 addrspace(4)* %function, i64 %global.x, i64 %global.y, i64 %global.z, i64 %local.x, i64 %local.y, i64 %local.z)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32) nounwind readnone
declare spir_func i64 @_Z12get_local_idj(i32) nounwind readnone
declare extern_weak spir_func void @__devicelib_assert_fail(i8 addrspace(4)*, i8 addrspace(4)*, i32, i8 addrspace(4)*, i64, i64, i64, i64, i64, i64) nounwind
