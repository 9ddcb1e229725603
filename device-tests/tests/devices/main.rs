//! What runs on a device from this process: the suite, the effects, and other compilers' code.

mod compilers;
mod forms;
mod nvrtc;
mod sub_groups;
mod suite;
mod suite_faults;
mod sync;
