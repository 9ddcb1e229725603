# The targets that imf-config.cmake lists.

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
foreach(_imf_form "" -fast)
  string(REPLACE - _ _imf_target "imf::cuda_libdevice${_imf_form}")
  add_library(${_imf_target} INTERFACE IMPORTED)
  target_link_libraries(${_imf_target} INTERFACE imf::headers)
  # A system folder would be searched after the toolkit's own. nvcc hands the second to a shell.
  set(_imf_nvcc "-I${imf_PREFIX}/include/imf/nvcc"
    "-Xcicc=-nvvmir-library=\"${imf_PREFIX}/lib/imf-libdevice${_imf_form}.bc\"")
  target_compile_options(${_imf_target} INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${_imf_nvcc}>")
endforeach()
target_compile_definitions(imf::cuda_libdevice_fast INTERFACE IMF_DROP_IN_FAST)
target_link_libraries(imf::sycl INTERFACE "${imf_PREFIX}/lib/imf-sycl.o")
# A target that links imf::sycl inherits this property, and imf::strict reads it.
set_target_properties(imf::sycl PROPERTIES
  COMPATIBLE_INTERFACE_BOOL IMF_SYCL INTERFACE_IMF_SYCL ON)
foreach(_imf_group sync matrix)
  set(_imf_object "${imf_PREFIX}/lib/imf-${_imf_group}-sycl.o")
  if(EXISTS "${_imf_object}")
    foreach(_imf_form cuda sycl)
      add_library(imf::${_imf_group}_${_imf_form} INTERFACE IMPORTED)
      target_link_libraries(imf::${_imf_group}_${_imf_form} INTERFACE imf::headers)
    endforeach()
    target_link_libraries(imf::${_imf_group}_sycl INTERFACE "${_imf_object}")
  endif()
endforeach()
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
# Link-time optimisation forgets -fmad=false.
target_link_options(imf::strict INTERFACE
  "$<DEVICE_LINK:$<$<CUDA_COMPILER_ID:NVIDIA>:-Xnvlink=-Xnvvm=-fma=0>>")

if(NOT TARGET imf::host)
  # A language that a function enables is lost when it returns, but not one that a directory does.
  if(DEFINED CMAKE_CURRENT_FUNCTION AND NOT CMAKE_C_COMPILER_LOADED)
    add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/host" "${CMAKE_BINARY_DIR}/CMakeFiles/imf_host")
  else()
    include("${CMAKE_CURRENT_LIST_DIR}/host/CMakeLists.txt")
  endif()
  # An export names an imported target as it is, where it would have to include a built one.
  add_library(imf::host INTERFACE IMPORTED GLOBAL)
  target_link_libraries(imf::host INTERFACE imf_host)
endif()

add_library(imf::cuda_drop_in_host INTERFACE IMPORTED)
target_link_libraries(imf::cuda_drop_in_host INTERFACE imf::cuda_drop_in imf::host)
target_compile_definitions(imf::cuda_drop_in_host INTERFACE IMF_DROP_IN_HOST)

foreach(_imf_name form group object target gnu intel offload nvcc is_sycl step is)
  unset(_imf_${_imf_name})
endforeach()
