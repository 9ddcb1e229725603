//! Thirty-two lanes.

/// What one lane passes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane {
    /// Whether it makes the call; if not, it has ended.
    pub calls: bool,
    pub mask: u32,
    pub value: u64,
    pub b: i32,
    pub c: i32,
}

/// The result of the function `name` in one lane, if it is defined. What is stored through a
/// pointer is the upper half. A vote is on the value's lowest bit.
pub fn result(name: &str, warp: &[Lane], lane: usize) -> Option<u64> {
    let words = Vec::from_iter(name.split('_').filter(|&word| word != "sync"));
    let own = warp[lane];
    let is_member = |i: usize| warp[i].calls && (!name.contains("_sync") || own.mask >> i & 1 == 1);
    let members = || (0..32).filter(|&i| is_member(i));
    let lanes = |holds: &dyn Fn(usize) -> bool| (0..32).filter(|&i| holds(i)).map(|i| 1 << i).sum();
    let low = |i: usize| warp[i].value as u32;
    let votes = |i: usize| warp[i].value & 1 == 1;
    let agrees = |i: usize| match name.contains("i64") {
        true => warp[i].value == own.value,
        false => low(i) == low(lane),
    };
    Some(match words[1..] {
        ["shfl", mode, _] => {
            let source = source(mode, lane as i32, own.b, own.c) as usize;
            is_member(source).then(|| low(source))?.into()
        }
        ["vote", "all"] => members().all(votes).into(),
        ["vote", "any"] => members().any(votes).into(),
        ["vote", "uni"] => members().all(|i| votes(i) == votes(lane)).into(),
        ["vote", "ballot"] => lanes(&|i| is_member(i) && votes(i)),
        ["match", "any", _] => lanes(&|i| is_member(i) && agrees(i)),
        ["match", "all", _] if members().all(agrees) => 1 << 32 | lanes(&is_member),
        ["match", "all", _] => 0,
        ["redux", operation @ ("fmin" | "fmax"), ..] => {
            let all = members().map(|i| f32::from_bits(low(i)));
            let all = Vec::from_iter(all.map(|x| if words.contains(&"abs") { x.abs() } else { x }));
            let mut numbers = Vec::from_iter(all.iter().filter(|x| !x.is_nan()));
            numbers.sort_by(|a, b| a.total_cmp(b));
            let extreme = if operation == "fmin" { numbers.first() } else { numbers.last() };
            let nan_wins = words.contains(&"NaN") && numbers.len() < all.len();
            extreme.filter(|_| !nan_wins).map_or(0x7fff_ffff, |x| x.to_bits().into())
        }
        ["redux", operation] => {
            let combine = |a: u32, b: u32| match operation {
                "add" => a.wrapping_add(b),
                "and" => a & b,
                "or" => a | b,
                "xor" => a ^ b,
                "umin" => a.min(b),
                "umax" => a.max(b),
                "min" => (a as i32).min(b as i32) as u32,
                "max" => (a as i32).max(b as i32) as u32,
                _ => panic!("the model lacks {name}"),
            };
            members().map(low).reduce(combine)?.into()
        }
        // The lanes pass their values through memory, across the barrier.
        ["bar", "warp"] => {
            let source = own.b as usize % 32;
            is_member(source).then_some(warp[source].value)?
        }
        ["activemask"] => lanes(&is_member),
        [.., "laneid"] => lane as u64,
        [.., "warpsize"] => 32,
        [.., "lanemask", "eq"] => lanes(&|i| i == lane),
        [.., "lanemask", "lt"] => lanes(&|i| i < lane),
        [.., "lanemask", "le"] => lanes(&|i| i <= lane),
        [.., "lanemask", "gt"] => lanes(&|i| i > lane),
        [.., "lanemask", "ge"] => lanes(&|i| i >= lane),
        _ => panic!("the model lacks {name}"),
    })
}

/// The lane that a shuffle reads, as the PTX ISA defines it.
fn source(mode: &str, lane: i32, b: i32, c: i32) -> i32 {
    let (b, clamp, segment) = (b.rem_euclid(32), c.rem_euclid(32), (c >> 8).rem_euclid(32));
    let (first, limit) = (lane & segment, (lane & segment) + (clamp & !segment));
    match mode {
        "up" if lane - b >= limit => lane - b,
        "down" if lane + b <= limit => lane + b,
        "bfly" if lane ^ b <= limit => lane ^ b,
        "idx" if first + (b & !segment) <= limit => first + (b & !segment),
        _ => lane,
    }
}

/// The operand c that CUDA's shuffles pass for a segment of `width` lanes.
pub fn control(width: i32, is_up: bool) -> i32 {
    (32 - width) << 8 | if is_up { 0 } else { 31 }
}

#[test]
fn shuffles_stay_in_their_segment_as_cuda_describes() {
    for width in [1, 2, 4, 8, 16, 32] {
        for (lane, b) in (0..32).flat_map(|lane| (0..32).map(move |b| (lane, b))) {
            let read = |mode| source(mode, lane, b, control(width, mode == "up"));
            let (start, place) = (lane - lane % width, lane % width);
            assert_eq!(read("idx"), start + b % width);
            assert_eq!(read("up"), if b <= place { lane - b } else { lane });
            assert_eq!(read("down"), if place + b < width { lane + b } else { lane });
            assert_eq!(read("bfly"), if lane ^ b < start + width { lane ^ b } else { lane });
        }
    }
}
