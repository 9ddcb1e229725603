//! Warps that are whole, split into groups, or partly ended.

use fastrand::Rng;
use imf_abi::Symbol;
use imf_catalogue::Effect;

use super::{Kernel, Trial, random};
use crate::effects::launch::{Fault, Session, expect};
use crate::effects::model::warp::{Lane, control, result};
use crate::effects::source::{from_bits, keep};

const WARPS: usize = 512;

/// A lane without a mask ends at once.
pub(super) const KERNEL: Kernel = Kernel {
    attribute: "IMF_WARP_KERNEL ",
    before: "if (a == 0) return;",
    ..Kernel::plain("warps")
};

pub(super) fn trials(one: &'static Effect) -> Vec<Trial> {
    let call = |pointer: &str| {
        let arguments = one.symbol.signature.named().map(|(parameter, name)| match name {
            "agree" => pointer.into(),
            "holds" => "(b & 1) != 0".into(),
            "mask" => from_bits(parameter.kind(), "a"),
            "value" => from_bits(parameter.kind(), "b"),
            "b" => "(int)c".into(),
            _ => "(int)d".into(),
        });
        let call =
            format!("{}({})", one.symbol.primary_name(), Vec::from_iter(arguments).join(", "));
        keep(one.symbol.signature.returns, &call)
    };
    let trial = |code| Trial::new(one, &KERNEL, code, judge);
    if (one.symbol.stem, one.symbol.mode) == ("match", "all") {
        let in_space = |space| {
            let call = call(&format!("({space} int *)&agree"));
            trial(format!("int agree = 7; {call} r |= (u64)agree << 32;")).in_space(space)
        };
        ["PRIVATE", "GENERIC"].map(in_space).into()
    } else if one.symbol.stem == "bar_warp" {
        vec![trial(format!("shared[l] = b; {} r = shared[l - l % 32 + c % 32];", call("")))]
    } else {
        vec![trial(call(""))]
    }
}

fn judge(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let mut random = random(&symbol.name);
    let lanes = Vec::from_iter((0..WARPS).flat_map(|_| warp(symbol, &mut random)));
    let input =
        |it: &Lane| [if it.calls { it.mask.into() } else { 0 }, it.value, it.b as u64, it.c as u64];
    let found = session.launch(&Vec::from_iter(lanes.iter().map(input)), &mut [0])?;
    for (warp, found) in lanes.chunks(32).zip(found.chunks(32)) {
        for lane in (0..32).filter(|&lane| warp[lane].calls) {
            if let Some(expected) = result(&symbol.name, warp, lane) {
                expect(found[lane], expected, || format!("lane {lane}, with {:x?},", warp[lane]))?;
            }
        }
    }
    Ok(())
}

fn warp(symbol: &Symbol, random: &mut Rng) -> [Lane; 32] {
    let callers = match random.u32(..6) {
        0 => random.u32(..),
        1 => u32::MAX >> random.u32(..32),
        2 => random.u32(..) & random.u32(..) & random.u32(..),
        _ => u32::MAX,
    };
    let (split, scattered) = (random.u32(..5), [(); 32].map(|()| random.usize(..3)));
    let tile = 1 << random.u32(..5);
    let group = |lane: usize| match split {
        0 => scattered[lane],
        1 => lane / tile,
        _ => 0,
    };
    // Few distinct values make lanes match, and some of these differ in one half alone.
    let base = random.u64(..);
    let (values, distinct) = ([base, base ^ 1 << 40, base ^ 1, !base], random.usize(1..=6));
    // Zeros of both signs, NaNs and an infinity, for a reduction of floats.
    let corners = [0, 1 << 31, 0x7f80_0001, 0xffc0_0000, 0xff80_0000, base];
    let is_float = symbol.mode.starts_with('f');
    let values = if is_float { values.map(|_| corners[random.usize(..6)]) } else { values };
    let (shared_b, width, odd_c) = (random.i32(0..40), 1 << random.u32(..=5), random.i32(..));
    let (b_varies, c_is_odd) = (random.bool(), random.u32(..4) == 0);
    std::array::from_fn(|lane| {
        let mates: u32 = (0..32).filter(|&i| group(i) == group(lane)).map(|i| 1 << i).sum();
        Lane {
            calls: callers >> lane & 1 == 1,
            // A mask may name lanes that have ended.
            mask: if split == 2 { mates } else { mates & callers },
            value: if distinct > 4 { random.u64(..) } else { values[random.usize(..distinct)] },
            b: if b_varies { random.i32(-40..80) } else { shared_b },
            c: if c_is_odd { odd_c } else { control(width, symbol.mode == "up") },
        }
    })
}
