//! Shows on standard error that long work is moving.

use std::fmt::Display;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use imf_conformance::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::note;

/// The least time between two plain lines, and before the first.
const PLAIN_INTERVAL: Duration = Duration::from_secs(5);

/// Runs `work` with a bar on a terminal, and an occasional plain line elsewhere.
pub fn with_bar<T>(label: impl Display, work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T) -> T {
    let style =
        ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}");
    let bar = ProgressBar::no_length()
        .with_style(style.expect("a valid template").progress_chars("=> "))
        .with_prefix(label.to_string())
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    let plain = Occasional::new();
    work(&|Progress { done, total, doing }| {
        if bar.is_hidden() {
            plain.note(format_args!("{}: {done}/{total} {doing}", bar.prefix()));
        } else {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(doing.to_owned());
        }
    })
}

/// Lets a plain line appear now and then, and never in short work.
pub struct Occasional {
    last: Mutex<Instant>,
}

impl Occasional {
    pub fn new() -> Self {
        Self { last: Mutex::new(Instant::now()) }
    }

    fn is_due(&self) -> bool {
        let mut last = self.last.lock().expect("nothing panics under the lock");
        let is_due = last.elapsed() >= PLAIN_INTERVAL;
        if is_due {
            *last = Instant::now();
        }
        is_due
    }

    pub fn note(&self, message: impl Display) {
        if self.is_due() {
            note(message);
        }
    }
}
