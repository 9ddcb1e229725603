//! Named barriers, address spaces, clocks and the other special registers.

use imf_abi::{Kind, Symbol};
use imf_catalogue::{Effect, Need};

use super::{Kernel, Trial, block, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};

pub(super) const KERNEL: Kernel = Kernel::plain("machine");

const THREADS: usize = 32 * BLOCK;

pub(super) fn trial(one: &'static Effect) -> Trial {
    let (name, mode) = (one.symbol.primary_name(), one.symbol.mode);
    let giving = |code: String, expected: fn(&Symbol, u64) -> u64| {
        Trial::new(one, &KERNEL, code, move |session, symbol| {
            let inputs = Vec::from_iter((0..THREADS as u64).map(|thread| [thread, 0, 0, 0]));
            session.launch(&inputs, &mut [0])?.into_iter().zip(0..).try_for_each(
                |(found, thread)| {
                    expect(found, expected(symbol, thread), || format!("thread {thread}"))
                },
            )
        })
    };
    let barrier = |arguments: &str, span: usize| {
        let code = exchange(&format!("{name}({arguments});"));
        Trial::new(one, &block::KERNEL, code, move |session, symbol| {
            exchanged(session, symbol, span)
        })
    };
    match one.symbol.stem {
        "barrier_sync" if mode == "cnt" => barrier("1 + l / 128, 128", BLOCK / 2),
        "bar_sync" | "barrier_sync" => barrier("3", BLOCK),
        "isspacep" => giving(
            format!(
                "r = {name}(memory) + 2 * {name}(shared + l) + 4 * {name}(&a) + 8 * {name}(constants);"
            ),
            |symbol, _| {
                let mut spaces = ["global", "shared", "local", "const"].iter();
                1 << spaces.position(|it| symbol.mode.starts_with(it)).expect("a space")
            },
        ),
        "exit" => giving(format!("out[t] = a; if (a % 3) {name}(); r = ~a;"), |_, thread| {
            if thread % 3 == 0 { !thread } else { thread }
        }),
        // Only a profiler sees the events.
        "pm_event_mask" => giving(format!("{name}(0x8001); r = a;"), |_, thread| thread),
        "nanosleep" => {
            Trial::new(one, &KERNEL, format!("r = TICKS; {name}(200000); r = TICKS - r;"), slept)
        }
        _ if mode == "globaltimer" || one.needs().contains(&Need::Clock) => {
            let ty =
                if one.symbol.signature.returns == Some(Kind::I32) { "unsigned" } else { "u64" };
            let code = format!(
                "{ty} start = {name}(), ticks = 0; \
                 for (int i = 0; i < 1 << 20 && ticks == 0; i++) ticks = {name}() - start; \
                 r = ticks != 0 && (u64)ticks >> 40 == 0;"
            );
            giving(code, |_, _| 1)
        }
        _ if mode.ends_with("_w") => giving(format!("r = {name}();"), |_, _| 0),
        _ => giving(
            format!(
                r#"unsigned own; asm volatile("mov.u32 %0, %%{mode};" : "=r"(own)); r = own ^ {name}();"#
            ),
            |_, _| 0,
        ),
    }
}

/// After `barrier`, each thread reads what its mirror image among d + 1 threads wrote before it. The
/// lower half of them is late.
pub(super) fn exchange(barrier: &str) -> String {
    format!(
        "for (u64 i = 0; i < a; i++) c = c * 3 + 1; \
         shared[l] = b; memory[t] = c; {barrier} r = shared[l ^ d % 256] ^ memory[t ^ d];"
    )
}

pub(super) fn exchanged(session: &mut Session, symbol: &Symbol, span: usize) -> Result<(), Fault> {
    let mut random = random(&symbol.name);
    let inputs = Vec::from_iter((0..THREADS).map(|thread| {
        let delay = if thread % span < span / 2 { 500 } else { 0 };
        [delay, random.u64(..), random.u64(..), span as u64 - 1]
    }));
    let found = session.launch(&inputs, &mut vec![0; THREADS])?;
    found.into_iter().enumerate().try_for_each(|(thread, found)| {
        let [delay, _, c, _] = inputs[thread ^ (span - 1)];
        let written = (0..delay).fold(c, |c, _| c.wrapping_mul(3).wrapping_add(1));
        let expected = inputs[thread ^ ((span - 1) % BLOCK)][1] ^ written;
        expect(found, expected, || format!("thread {thread}"))
    })
}

/// Every thread wakes. The ISA allows a sleep of no time, but NVIDIA's GPUs do sleep.
fn slept(session: &mut Session, _: &Symbol) -> Result<(), Fault> {
    let longest = session.launch(&[[0; 4]; BLOCK], &mut [0])?.into_iter().max().unwrap_or_default();
    let allowed = if session.is_cuda { 10_000..1 << 40 } else { 0..1 };
    match allowed.contains(&longest) {
        true => Ok(()),
        false => Err(Fault::Wrong(format!("the longest sleep took {longest} cycles"))),
    }
}
