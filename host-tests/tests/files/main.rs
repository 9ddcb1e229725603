//! The shipped files and the code in them, under the compilers that need no device.

mod guards;
mod headers;
mod package;
mod ptx;
mod ptx_table;
mod spirv;
mod spirv_intel_gpu;
