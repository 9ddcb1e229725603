//! `imf run` and `imf env`, on builds and programs that know nothing of imf.

mod builds;
mod command;
mod complex;
mod cuda;
mod examples;
mod host_math;
mod nvrtc;
mod stale;
mod sycl;

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use imf_host_tests::Project;

use crate::Ran;

const WARNING: &str = "imf: warning";

/// One cache for all the tests. Those of earlier builds go.
fn cache() -> &'static Path {
    static CACHE: OnceLock<std::path::PathBuf> = OnceLock::new();
    CACHE.get_or_init(|| {
        let cache = Path::new(env!("CARGO_BIN_EXE_imf")).with_file_name("test-cache");
        if cache.exists() {
            fs::remove_dir_all(&cache).unwrap();
        }
        cache
    })
}

/// A script of `project`'s that finds `imf` on its `PATH`.
fn script(project: &Project, text: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_imf")).parent().unwrap().display();
    let mut command = project.shell(text);
    command.env("PATH", format!("{folder}:{}", env::var("PATH").unwrap()));
    command.env("XDG_CACHE_HOME", cache());
    command
}

fn sh(project: &Project, text: &str) -> Ran {
    Ran::of(&mut script(project, text))
}

/// The output of a script that must succeed, and of which `imf run` must have no complaint.
#[track_caller]
fn quietly(project: &Project, text: &str) -> String {
    let ran = sh(project, text).exits(0);
    assert!(!ran.stderr.contains(WARNING), "{ran:#?}");
    ran.stdout
}

/// The evaluator's result.
fn f32_of(name: &str, x: f32) -> f32 {
    imf_catalogue::Function::find(name).unwrap().call(x).unwrap()
}
