cmake_minimum_required(VERSION 3.18)
project(harmonic C)

add_compile_definitions(IMF_NO_ARRAYS) # Quicker to build.
find_package(imf 0.1 REQUIRED)

add_executable(harmonic main.c)
target_link_libraries(harmonic PRIVATE imf::host imf::strict)

option(WITH_CUDA "Also build the job for NVIDIA GPUs, in each form" OFF)
if(WITH_CUDA)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs to build for")
  enable_language(CUDA)

  add_executable(harmonic_header main.cu)
  target_compile_definitions(harmonic_header PRIVATE HEADER_ONLY)
  target_link_libraries(harmonic_header PRIVATE imf::cuda imf::host imf::strict)

  if(TARGET imf::cuda_lto AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
    add_executable(harmonic_lto main.cu)
    set_target_properties(harmonic_lto PROPERTIES
      CUDA_SEPARABLE_COMPILATION ON INTERPROCEDURAL_OPTIMIZATION ON)
    target_link_libraries(harmonic_lto PRIVATE imf::cuda_lto imf::host imf::strict)
  endif()
endif()
