# The library behind imf::host, which is compiled only if a target links it.

enable_language(C)
add_library(imf_host STATIC EXCLUDE_FROM_ALL "${imf_PREFIX}/src/imf.c")
set_target_properties(imf_host PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
target_include_directories(imf_host SYSTEM PUBLIC "${imf_PREFIX}/include")
target_link_libraries(imf_host PUBLIC $<$<BOOL:${UNIX}>:m>)
target_compile_options(imf_host PRIVATE $<TARGET_PROPERTY:imf::strict,INTERFACE_COMPILE_OPTIONS>)
