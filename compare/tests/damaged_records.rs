//! Records with random damage.

#[path = "../../cases/tests/cases/rounds.rs"]
mod rounds;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fastrand::Rng;
use imf_compare::record::{self, Content, Filed, Recording, Values};
use imf_compare::{Detail, Side, State, compare_recordings};
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::rounds::damage;

const KEPT: &[u8] = include_bytes!("version-1/small.imf");

/// A damaged record is refused, or else has the functions of the whole one.
fn record_round(rng: &mut Rng) {
    let (whole, mut bytes) = (record::read(KEPT).unwrap(), KEPT.to_vec());
    damage(rng, &mut bytes);
    match record::read(&bytes[..]) {
        Ok(read) => {
            assert!(read.iter().map(|it| &it.entries).eq(whole.iter().map(|it| &it.entries)));
            let filed = |recording| Filed { file: "file".into(), position: 0, recording };
            let _ = record::assemble(read.into_iter().map(filed).collect());
        }
        Err(error) => assert!(error.to_string().len() < 1000, "{error}"),
    }
    // Restoring results takes far longer than reading them.
    if rng.u8(..100) == 0 {
        forged_round(rng, whole);
    }
}

/// Random deviations under a right checksum never make two digests agree.
fn forged_round(rng: &mut Rng, mut recordings: Vec<Recording>) {
    let entries = recordings.iter_mut().flat_map(|recording| &mut recording.entries);
    let stored = entries.filter_map(|entry| match &mut entry.content {
        Content::Ran(results) => Some((entry.symbol.clone(), results.stored.as_mut()?)),
        _ => None,
    });
    let (symbol, stored) = rng.choice(Vec::from_iter(stored)).unwrap();
    let bytes = Vec::from_iter((0..rng.usize(..60)).map(|_| rng.u8(..) | rng.u8(..) & 0x80));
    stored.values = Values::Deviations(STANDARD.encode(compress_to_vec_zlib(&bytes, 1)));

    let recordings = record::read(record::write(&recordings).unwrap().as_bytes()).unwrap();
    let side = |Recording { origin, plan, .. }: &Recording| Side {
        label: origin.side.to_string(),
        origin: origin.clone(),
        numerics_version: plan.numerics_version,
        inputs: plan.inputs,
    };
    let sides = Vec::from_iter(recordings.iter().map(side));
    let entries = Vec::from_iter(recordings.iter().map(|recording| &recording.entries[..]));
    let detail = Detail { examples: 3, plots: true };
    let findings = compare_recordings(&sides, &entries, &[symbol], detail, &|_| {});
    assert_eq!(findings[0].state, State::Differs);
}

#[test]
fn a_damaged_record_is_refused_or_whole() {
    rounds::run(record_round);
}

#[test]
#[ignore = "runs for IMF_FUZZ_SECONDS, or a minute"]
fn at_length() {
    rounds::run_at_length(record_round);
}
