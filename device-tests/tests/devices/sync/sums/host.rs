//! The host's accumulators against MPFR, at a precision that rounds nothing.

use imf_needs::needs;
use rug::Float;

use super::super::{printed, shell};

struct Format {
    macros: &'static str,
    sign: u64,
    fraction_bits: u32,
    value: fn(u64) -> f64,
    nearest: fn(&Float) -> u64,
}

const F32: Format = Format {
    macros: "-DT=float -DBITS=unsigned -DSUM=imf_sumf '-DCALL(job)=__imf_sumf_##job'",
    sign: 1 << 31,
    fraction_bits: 23,
    value: |bits| f32::from_bits(bits as u32).into(),
    nearest: |x| if x.is_nan() { f32::NAN } else { x.to_f32() }.to_bits().into(),
};

const F64: Format = Format {
    macros: "-DT=double -DBITS=size_t -DSUM=imf_sum '-DCALL(job)=__imf_sum_##job'",
    sign: 1 << 63,
    fraction_bits: 52,
    value: f64::from_bits,
    nearest: |x| if x.is_nan() { f64::NAN } else { x.to_f64() }.to_bits(),
};

/// The bits of each term's factors, for sums of every kind of difficulty.
fn sums(&Format { sign, fraction_bits, .. }: &Format) -> Vec<Vec<[u64; 2]>> {
    let mut random = fastrand::Rng::with_seed(sign);
    let (normal, precision) = (1 << fraction_bits, u64::from(fraction_bits) + 1);
    let (infinity, one) = (sign - normal, sign / 2 - normal);
    let corners =
        [0, 1, normal - 1, normal, one, one - normal, infinity - 1, infinity, infinity + 1];
    let mut sums = Vec::new();
    for round in 0..3000 {
        let mut signed = |bits: u64| bits | [0, sign][random.usize(..2)];
        let [minus, other] = [signed(0), signed(0)];
        let field = random.u64(precision + 1..infinity / normal) * normal;
        let fraction = [normal - 1, 0, random.u64(..normal)][round % 3];
        let mut terms = Vec::from_iter(
            match round % 4 {
                // A tie, and what may break it.
                0 | 1 => vec![
                    field | fraction | minus,
                    (field - precision * normal) | other,
                    random.u64(..2) | minus,
                ],
                2 => Vec::from_iter(
                    (0..=round % 5).map(|_| corners[random.usize(..9)] | random.u64(..) & sign),
                ),
                _ => vec![random.u64(..4 * normal) | minus, random.u64(..4 * normal) | other],
            }
            .into_iter()
            .map(|x| [x, if round % 8 < 4 { one } else { corners[random.usize(..8)] }]),
        );
        // Terms of any size that cancel, and now and then enough for the path of long arrays.
        for _ in 0..if round % 199 == 0 { 3000 } else { round % 7 / 2 } {
            let [x, y] = [random.u64(..infinity), random.u64(..infinity)];
            terms.extend([[x, y], [x | sign, y]]);
        }
        terms[1..].reverse();
        sums.push(terms);
    }
    let repeated = [sign, 0, infinity - 1, (one - 1) | sign, infinity | sign]
        .map(|x| vec![[x, one - 1]; 9000]);
    [sums, repeated.into()].concat()
}

fn assert_exact(format: &Format, options: &str) {
    let sums = sums(format);
    let line = |terms: &Vec<[u64; 2]>| {
        let factors = terms.as_flattened().iter().map(|bits| format!(" {bits:x}"));
        format!("{}{}\n", terms.len(), String::from_iter(factors))
    };
    let files =
        [("host.c", include_str!("host.c")), ("sums", &String::from_iter(sums.iter().map(line)))];
    let script = format!(
        "gcc -std=c11 -Wall -Wextra -Werror {options} {} -I $DIST/include host.c; ./a.out <sums",
        format.macros
    );
    let found = printed(shell(&["gcc"], &files, &script));
    assert_eq!(found.lines().count(), sums.len());
    let exact = |bits| Float::with_val(53, (format.value)(bits));
    for (terms, found) in sums.iter().zip(found.lines()) {
        let total = |term: &dyn Fn(&[u64; 2]) -> Float| {
            terms.iter().fold(Float::with_val(4400, -0.0), |sum, factors| sum + term(factors))
        };
        let sum = total(&|&[x, _]| exact(x));
        let dot = total(&|&[x, y]| Float::with_val(106, &exact(x) * &exact(y)));
        let expected =
            [sum, dot, exact(terms[0][0]) << 40].map(|x| format!("{:x} ", (format.nearest)(&x)));
        assert_eq!(found, expected.concat(), "{:x?}", &terms[..terms.len().min(12)]);
    }
}

#[needs("gcc")]
#[test]
fn every_way_of_adding_gives_the_exact_sum_under_any_options() {
    assert_exact(&F32, "-Ofast");
    assert_exact(&F64, "-O1 -fsanitize=undefined -fno-sanitize-recover");
}
