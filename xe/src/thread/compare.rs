//! Comparisons, as masks of lanes.

use super::{Lanes, lanes_of};
use crate::Question;
use crate::isa::{Condition, Type};
use crate::question::Answers;

#[inline(always)]
fn mask(a: &[u64], b: &Lanes, test: impl Fn(u64, u64) -> bool) -> u32 {
    let mut mask = 0;
    for (i, (&a, &b)) in a.iter().zip(b).enumerate() {
        mask |= u64::from(test(a, b)) << i;
    }
    mask as u32
}

#[inline(always)]
pub(super) fn holds(condition: Condition, ty: Type, a: &[u64], b: &Lanes) -> u32 {
    let Condition { less, equal, greater, unordered } = condition;
    let ordered = |a: i64, b: i64| (less & (a < b)) | (equal & (a == b)) | (greater & (a > b));
    if !ty.is_float() {
        // Only a result of 64 bits is tested as unsigned, and against zero.
        let top = if ty == Type::U64 { 1 << 63 } else { 0 };
        return mask(a, b, |a, b| ordered((a ^ top) as i64, (b ^ top) as i64));
    }
    let (sign, infinity) = (ty.top_bit(), ty.infinity() as i64);
    let magnitude = |x: u64| (x & !sign) as i64;
    let rank = |x: u64| if x & sign == 0 { magnitude(x) } else { -magnitude(x) };
    mask(a, b, |a, b| {
        let has_nan = (magnitude(a) > infinity) | (magnitude(b) > infinity);
        if has_nan { unordered } else { ordered(rank(a), rank(b)) }
    })
}

/// The lanes in which the first source is the minimum or maximum.
///
/// Under `lt` and `ge`, the compiler's `fmin` and `fmax`, a number wins over a NaN. The other
/// conditions are plain comparisons: of `a > b ? a : b` it makes one `sel` with `gt`.
#[inline(always)]
pub(super) fn is_extreme<const N: usize>(
    condition: Condition,
    ty: Type,
    [a, b, _]: &[Lanes; 3],
    enabled: u32,
    answers: &mut Answers,
) -> u32 {
    let a = &a[..N];
    let mut first = holds(condition, ty, a, b);
    let Condition { less, equal, greater, .. } = condition;
    if ty.is_float() && matches!((less, equal, greater), (true, false, false) | (false, true, true))
    {
        let (sign, infinity) = (ty.top_bit(), ty.infinity());
        first |= mask(a, b, |a, b| (a & !sign <= infinity) & (b & !sign > infinity));
        for i in lanes_of(enabled & mask(a, b, |a, b| (a | b == sign) & (a != b))) {
            let wins = (a[i] == sign) == less;
            first =
                first & !(1 << i) | u32::from(answers.choose(Question::Zeros, wins, !wins)) << i;
        }
    }
    first
}
