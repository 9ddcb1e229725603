# find_package(imf). Every path is relative to this file, so the library can be moved.
# Each target's name without "imf::" is a component.
#
#   imf::headers   the include folder
#   imf::host      the same bits on the CPU: src/imf.c, compiled by the project that links it
#   imf::cuda      CUDA, header-only: imf.cuh
#   imf::cuda_lto  imf.fatbin, if it was built, for a target that has CUDA_SEPARABLE_COMPILATION
#                  and INTERPROCEDURAL_OPTIMIZATION
#   imf::sycl      imf-sycl.o, for a target that is built with -fsycl
#   imf::sync_cuda warps, atomics and multimem for CUDA, header-only: imf-sync.cuh, if it was built
#   imf::sync_sycl the same for SYCL: imf-sync-sycl.o
#   imf::matrix_cuda, imf::matrix_sycl  likewise for the matrix products and imf-wmma.h
#   imf::strict    the flags that make the target's own arithmetic IEEE
#
# These send the standard math names of unchanged code to imf:
#
#   imf::cuda_libdevice     imf-libdevice.bc and 16-bit math, for nvcc's device code
#   imf::cuda_libdevice_fast  the same, but __expf and its kin stay the hardware's
#   imf::cuda_drop_in       imf::cuda, for device code, by macros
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

cmake_policy(PUSH)
cmake_policy(VERSION 3.18...3.25)
if(NOT TARGET imf::headers)
  include("${CMAKE_CURRENT_LIST_DIR}/imf-targets.cmake" NO_POLICY_SCOPE)
endif()

foreach(_imf_component IN LISTS imf_FIND_COMPONENTS)
  if(TARGET imf::${_imf_component})
    set(imf_${_imf_component}_FOUND TRUE)
    continue()
  endif()
  set(imf_${_imf_component}_FOUND FALSE)
  if(imf_FIND_REQUIRED_${_imf_component})
    set(imf_FOUND FALSE)
    string(APPEND imf_NOT_FOUND_MESSAGE "This build of imf has no component '${_imf_component}'. "
      "The first lines of ${CMAKE_CURRENT_LIST_FILE} list those that a build can have.\n")
  endif()
endforeach()
cmake_policy(POP)
