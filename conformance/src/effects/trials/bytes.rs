//! Loads, copies and fills.

use imf_abi::Symbol;
use imf_catalogue::Effect;
use imf_package::sync::c_type;

use super::{Kernel, Trial, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};
use crate::effects::model::bytes as model;

const THREADS: usize = 2 * BLOCK;

/// Each thread owns 32 bytes of memory, which `area` points to.
pub(super) const KERNEL: Kernel = Kernel {
    before: "SHARED u64 tiles[4 * 256];\n  GLOBAL u8 *area = (GLOBAL u8 *)(memory + 4 * t);",
    ..Kernel::plain("bytes")
};

pub(super) fn trials(one: &'static Effect) -> Vec<Trial> {
    let name = one.symbol.primary_name();
    if let Some(kind) = one.symbol.signature.returns {
        // The inputs are also the memory that is loaded: element a of them.
        let ty = c_type(kind);
        let trial = |space| {
            let code = format!(
                "*(GLOBAL {ty} *)area = {name}((const {space} {ty} *)((GLOBAL const {ty} *)in + a));"
            );
            Trial::new(one, &KERNEL, code, load).in_space(space)
        };
        return ["GLOBAL", "GENERIC"].map(trial).into();
    }
    // The function works on a copy of the area in some space: on b bytes at a, from byte 16 or with
    // the value c. Loops here would crash PoCL.
    let trial = |(space, place): (&'static str, &str)| {
        let source = if one.symbol.stem == "memcpy" { "p + 16" } else { "(u8)c" };
        let each =
            |step: &str| String::from_iter((0..4).map(|i| step.replace('#', &i.to_string())));
        let code = format!(
            "u64 own[4]; {space} u64 *words = ({space} u64 *){place}; {} \
             {space} u8 *p = ({space} u8 *)words; {name}(p + a, {source}, b, 1); {}",
            each("words[#] = memory[4 * t + #]; "),
            each("memory[4 * t + #] = words[#]; "),
        );
        Trial::new(one, &KERNEL, code, fill).in_space(space)
    };
    let local = "(tiles + 4 * l)";
    let named = [("GLOBAL", "area"), ("LOCAL", local), ("PRIVATE", "own")];
    named.into_iter().chain(named.map(|(_, place)| ("GENERIC", place))).map(trial).collect()
}

fn load(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (mut random, size) = (random(&symbol.name), model::load_size(&symbol.name));
    let mut index = 0;
    let inputs = Vec::from_iter((0..THREADS).map(|thread| {
        if thread % BLOCK == 0 || symbol.stem == "ldg" {
            index = random.u64(..(32 * THREADS / size) as u64);
        }
        [index, random.u64(..), random.u64(..), random.u64(..)]
    }));
    let bytes: &[u8] = bytemuck::cast_slice(&inputs);
    compare(session, &inputs, |area, &[index, ..]| {
        area[..size].copy_from_slice(&bytes[index as usize * size..][..size]);
    })
}

fn fill(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let mut random = random(&symbol.name);
    let inputs = Vec::from_iter((0..THREADS).map(|_| {
        let (start, aligned) = (random.u64(..16), if random.bool() { !3 } else { !0 });
        [start & aligned, random.u64(..=16 - start) & aligned, random.u64(..), 0]
    }));
    compare(session, &inputs, |area, &[start, length, value, _]| {
        model::set(&symbol.name, area, start as usize..(start + length) as usize, value as u8);
    })
}

/// Holds each thread's area to what `change` makes of it.
fn compare(
    session: &mut Session,
    inputs: &[[u64; 4]],
    change: impl Fn(&mut [u8], &[u64; 4]),
) -> Result<(), Fault> {
    let mut random = random("areas");
    let mut expected = Vec::from_iter((0..4 * THREADS).map(|_| random.u64(..)));
    let mut found = expected.clone();
    session.launch(inputs, &mut found)?;
    let areas = bytemuck::cast_slice_mut::<_, u8>(&mut expected).chunks_mut(32);
    areas.zip(inputs).for_each(|(area, input)| change(area, input));
    let mut words = found.into_iter().zip(expected).enumerate();
    words.try_for_each(|(i, (found, expected))| expect(found, expected, || format!("word {i}")))
}
