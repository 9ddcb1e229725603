//! The conformance suite and the model of the effects, on each kind of device.

mod forms;
mod nvrtc;
mod suite;
mod suite_faults;
mod sync;
