# find_package(imf). Every path is relative to this file, so the library can be moved.
#
#   imf::headers   the include folder
#   imf::host      the same bits on the CPU: src/imf.c, compiled by the project that links it
#   imf::cuda      CUDA, header-only: imf.cuh
#   imf::cuda_lto  imf.fatbin, if it was built, for a target that has CUDA_SEPARABLE_COMPILATION
#                  and INTERPROCEDURAL_OPTIMIZATION
#   imf::sycl      imf-sycl.o, for a target that is built with -fsycl
#   imf::sync_cuda warps, atomics and multimem for CUDA, header-only: imf-sync.cuh, if it was built
#   imf::sync_sycl the same for SYCL: imf-sync-sycl.o
#   imf::strict    the flags that make the target's own arithmetic IEEE
#
# These send the standard math names of unchanged code to imf:
#
#   imf::cuda_drop_in       imf::cuda, for device code
#   imf::cuda_drop_in_host  the same with imf::host, for the host code of CUDA sources too
#   imf::sycl_drop_in       imf::sycl, for kernels
#   imf_OPENCL_DROP_IN      a variable: the path of the text that goes before an OpenCL C kernel

if(CMAKE_VERSION VERSION_LESS 3.18)
  set(imf_FOUND FALSE)
  set(imf_NOT_FOUND_MESSAGE "imf needs CMake 3.18 or newer")
  return()
endif()

get_filename_component(imf_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(imf_OPENCL_DROP_IN "${imf_PREFIX}/include/imf_drop_in_opencl.h")
if(TARGET imf::headers)
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.18...3.25)

add_library(imf::headers INTERFACE IMPORTED)
target_include_directories(imf::headers INTERFACE "${imf_PREFIX}/include")

foreach(_imf_form cuda sycl)
  add_library(imf::${_imf_form} INTERFACE IMPORTED)
  target_link_libraries(imf::${_imf_form} INTERFACE imf::headers)
  add_library(imf::${_imf_form}_drop_in INTERFACE IMPORTED)
  target_link_libraries(imf::${_imf_form}_drop_in INTERFACE imf::${_imf_form})
endforeach()
target_compile_options(imf::cuda_drop_in INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-include imf_drop_in_cuda.h>")
target_compile_options(imf::sycl_drop_in INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include imf_drop_in_sycl.h>")
target_link_libraries(imf::sycl INTERFACE "${imf_PREFIX}/lib/imf-sycl.o")
# A target that links imf::sycl inherits this property, and imf::strict reads it.
set_target_properties(imf::sycl PROPERTIES
  COMPATIBLE_INTERFACE_BOOL IMF_SYCL INTERFACE_IMF_SYCL ON)
if(EXISTS "${imf_PREFIX}/lib/imf-sync-sycl.o")
  foreach(_imf_form cuda sycl)
    add_library(imf::sync_${_imf_form} INTERFACE IMPORTED)
    target_link_libraries(imf::sync_${_imf_form} INTERFACE imf::headers)
  endforeach()
  target_link_libraries(imf::sync_sycl INTERFACE "${imf_PREFIX}/lib/imf-sync-sycl.o")
endif()
if(EXISTS "${imf_PREFIX}/lib/imf.fatbin")
  add_library(imf::cuda_lto INTERFACE IMPORTED)
  target_link_libraries(imf::cuda_lto INTERFACE imf::headers)
  target_link_options(imf::cuda_lto INTERFACE "$<DEVICE_LINK:${imf_PREFIX}/lib/imf.fatbin>")
endif()

add_library(imf::strict INTERFACE IMPORTED)
set(_imf_gnu -fno-fast-math -ffp-contract=off)
set(_imf_intel -fp-model=precise -ffp-contract=off -Wno-overriding-option)
set(_imf_offload -foffload-fp32-prec-div -foffload-fp32-prec-sqrt)
set(_imf_nvcc -fmad=false -ftz=false -prec-div=true -prec-sqrt=true)
set(_imf_is_sycl "$<BOOL:$<TARGET_PROPERTY:IMF_SYCL>>")
# The link line counts too: there a fast model adds start-up code that flushes subnormals.
foreach(_imf_step COMPILE LINK)
  set(_imf_is "${_imf_step}_LANG_AND_ID")
  set_property(TARGET imf::strict APPEND PROPERTY INTERFACE_${_imf_step}_OPTIONS
    "$<$<${_imf_is}:C,GNU,Clang,AppleClang>:${_imf_gnu}>"
    "$<$<${_imf_is}:CXX,GNU,Clang,AppleClang>:${_imf_gnu}>"
    "$<$<${_imf_is}:C,IntelLLVM>:${_imf_intel}>"
    "$<$<${_imf_is}:CXX,IntelLLVM>:${_imf_intel}>"
    "$<$<AND:$<${_imf_is}:CXX,IntelLLVM>,${_imf_is_sycl}>:${_imf_offload}>")
endforeach()
set_property(TARGET imf::strict APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
  "$<$<OR:$<COMPILE_LANG_AND_ID:C,IntelLLVM>,$<COMPILE_LANG_AND_ID:CXX,IntelLLVM>>:-no-ftz>"
  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:${_imf_nvcc};-Xcompiler=-fno-fast-math$<COMMA>-ffp-contract=off>"
  "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${_imf_gnu};-fno-gpu-flush-denormals-to-zero>")
# Beside imf.fatbin, link-time optimisation forgets -fmad=false.
target_link_options(imf::strict INTERFACE
  "$<DEVICE_LINK:$<$<CUDA_COMPILER_ID:NVIDIA>:-Xnvlink=-Xnvvm=-fma=0>>")

if(NOT TARGET imf_host)
  enable_language(C)
  add_library(imf_host STATIC EXCLUDE_FROM_ALL "${imf_PREFIX}/src/imf.c")
  set_target_properties(imf_host PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  target_include_directories(imf_host SYSTEM PUBLIC "${imf_PREFIX}/include")
  target_link_libraries(imf_host PUBLIC $<$<BOOL:${UNIX}>:m>)
  target_compile_options(imf_host PRIVATE $<TARGET_PROPERTY:imf::strict,INTERFACE_COMPILE_OPTIONS>)
  add_library(imf::host ALIAS imf_host)
endif()

add_library(imf::cuda_drop_in_host INTERFACE IMPORTED)
target_link_libraries(imf::cuda_drop_in_host INTERFACE imf::cuda_drop_in imf::host)
target_compile_definitions(imf::cuda_drop_in_host INTERFACE IMF_DROP_IN_HOST)

foreach(_imf_name form gnu intel offload nvcc is_sycl step is)
  unset(_imf_${_imf_name})
endforeach()
cmake_policy(POP)
