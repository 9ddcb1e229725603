//! Signs that work is moving, for a program that must tell a slow device from a hung one.

use std::sync::OnceLock;

static LISTENER: OnceLock<fn()> = OnceLock::new();

/// Has `listener` called at each [`beat`], on any thread. The first listener stays.
pub fn listen(listener: fn()) {
    LISTENER.get_or_init(|| listener);
}

/// Says that a step has ended. Every device does so after each compile and each launch.
pub fn beat() {
    if let Some(listener) = LISTENER.get() {
        listener();
    }
}
