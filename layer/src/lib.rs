//! A layer of the OpenCL loader (`OPENCL_LAYERS`), by which `imf run` reaches programs that are
//! already built.
//!
//! [`hooks`] stands between a program and its driver, and [`source`] makes the text and the options
//! that the driver gets in place of the program's.

#[allow(unsafe_code)]
mod hooks;
mod source;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Mutex;

/// Tells the user, once a process.
fn say(message: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(message.into())) {
        // The program may have closed the stream.
        let _ = writeln!(io::stderr(), "imf run: {message}");
    }
}
