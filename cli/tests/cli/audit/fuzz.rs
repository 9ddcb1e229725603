//! Real compilers' output, damaged. Each round follows from its seed.

use std::fs;
use std::sync::LazyLock;

use fastrand::Rng;
use imf_abi::Reach;
use imf_audit::Audit;
use imf_needs::needs;

use super::cuda::NVCC;
use super::project;
use super::spirv::{ICPX, STRICT};

#[path = "../../../../cases/tests/cases/rounds.rs"]
mod rounds;

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let project = project(&["nvcc", "icpx"]);
    project.run(&format!(
        r#"mkdir files
        {NVCC} -lineinfo -c hazards.cu --keep
        for mode in none speed size; do
          fatbinary --create=files/$mode --compress-mode=$mode --image3=kind=ptx,sm=90,file=hazards.ptx
        done
        ar rc files/archive hazards.o
        mv hazards.ptx hazards.o hazards.sm_90.cubin files
        {ICPX} -DPLANT -fPIC -g -c -o files/bundle
        icpx -fsycl {STRICT} -shared -s files/bundle -o files/library
        "$(icpx -print-prog-name=clang-offload-extract)" --stem=files/image files/library
        cp dist/lib/imf-sycl.o files"#
    ));
    let paths = fs::read_dir(project.path("files")).unwrap().map(|entry| entry.unwrap().path());
    let mut paths = Vec::from_iter(paths);
    paths.sort();
    assert!(paths.len() >= 11, "{paths:?}");
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
});

/// Replaces a few words, which leaves every offset as it was. Headers are at the two ends.
fn overwrite(rng: &mut Rng, bytes: &mut [u8]) {
    let words = bytes.as_chunks_mut::<4>().0;
    for _ in 0..rng.usize(1..12) {
        let reach = rounds::pick(rng, &[32, 1024, usize::MAX, usize::MAX]);
        let distance = rng.usize(..words.len().min(reach));
        let place = if rng.bool() { distance } else { words.len() - 1 - distance };
        let [old, other] = [place, rng.usize(..words.len())].map(|i| u32::from_le_bytes(words[i]));
        let choices = [0, u32::MAX, old ^ 1 << rng.u8(..32), other, rng.u32(..300)];
        words[place] = rounds::pick(rng, &choices).to_le_bytes();
    }
}

/// Whatever the answer, it is safe to print.
fn round(rng: &mut Rng) {
    let mut bytes = FILES[rng.usize(..FILES.len())].clone();
    if rng.u8(..3) == 0 {
        rounds::damage(rng, &mut bytes)
    } else {
        overwrite(rng, &mut bytes)
    }
    let mut audit = Audit::default();
    let mut texts = Vec::from_iter(audit.add("file", &bytes, "").err());
    for module in audit.report() {
        texts.extend([module.file, module.form].into_iter().chain(module.advice));
        for kernel in module.kernels {
            let findings = kernel.findings.into_iter();
            let parts = findings.flat_map(|it| [Some(it.what), it.function, it.source]).flatten();
            texts.extend(parts.chain([kernel.name, kernel.symbol]));
        }
    }
    let stale = imf_audit::stale(&bytes, Reach::Full).into_iter();
    for text in texts.into_iter().chain(stale.map(|it| it.to_string())) {
        assert!(!text.contains(char::is_control), "{text:?}");
    }
}

#[needs("nvcc", "icpx")]
#[test]
fn damaged_files_are_read_or_refused() {
    rounds::run(round);
}

#[test]
#[ignore = "runs for IMF_FUZZ_SECONDS, or a minute"]
fn at_length() {
    rounds::run_at_length(round);
}
