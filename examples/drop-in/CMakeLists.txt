cmake_minimum_required(VERSION 3.18)
project(option NONE)

find_package(imf 0.1 REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(API "" CACHE STRING "cuda or sycl")
if(API STREQUAL "cuda")
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs to build for")
  enable_language(CXX CUDA)
  set(source option.cu)
elseif(API STREQUAL "sycl")
  enable_language(CXX)
  add_compile_options(-fsycl)
  add_link_options(-fsycl)
  set(source option.dp.cpp)
else()
  message(FATAL_ERROR "Pass -DAPI=cuda or -DAPI=sycl")
endif()

add_executable(as_it_is ${source})

add_executable(with_imf ${source})
target_link_libraries(with_imf PRIVATE imf::${API}_drop_in imf::strict)
