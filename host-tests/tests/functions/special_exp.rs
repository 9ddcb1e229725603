//! Special values, exact cases and symmetries of the exponentials, logarithms, hyperbolic
//! functions and powers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use imf_catalogue::Function;
use imf_host_tests::oracle;

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// Where each function of one argument is pinned by C's Annex F.
const POINTS: [f64; 5] = [-INF, -0.0, 0.0, INF, NAN];

/// A stem, its values at `POINTS`, and further arguments with their results.
type Unary = (&'static str, [f64; 5], &'static [(f64, f64)]);

const UNARY: &[Unary] = &[
    ("exp", [0.0, 1.0, 1.0, INF, NAN], &[(710.0, INF), (-750.0, 0.0), (-3e38, 0.0)]),
    ("exp2", [0.0, 1.0, 1.0, INF, NAN], &[(1024.0, INF), (-1080.0, 0.0), (3e38, INF)]),
    ("exp10", [0.0, 1.0, 1.0, INF, NAN], &[(309.0, INF), (-330.0, 0.0)]),
    ("expm1", [-1.0, -0.0, 0.0, INF, NAN], &[(710.0, INF), (-45.0, -1.0), (-3e38, -1.0)]),
    ("log", [NAN, -INF, -INF, INF, NAN], &[(1.0, 0.0), (-1e-40, NAN)]),
    ("log2", [NAN, -INF, -INF, INF, NAN], &[(1.0, 0.0), (-1.0, NAN)]),
    ("log10", [NAN, -INF, -INF, INF, NAN], &[(1.0, 0.0), (-1.0, NAN)]),
    ("log1p", [NAN, -0.0, 0.0, INF, NAN], &[(-1.0, -INF), (-1.0000002, NAN), (1e-40, 1e-40)]),
    ("sinh", [-INF, -0.0, 0.0, INF, NAN], &[(-711.0, -INF), (1e-40, 1e-40)]),
    ("cosh", [INF, 1.0, 1.0, INF, NAN], &[(-711.0, INF), (1e-40, 1.0)]),
    ("tanh", [-1.0, -0.0, 0.0, 1.0, NAN], &[(20.0, 1.0), (3e38, 1.0), (1e-40, 1e-40)]),
    ("asinh", [-INF, -0.0, 0.0, INF, NAN], &[(1e-40, 1e-40)]),
    ("acosh", [NAN, NAN, NAN, INF, NAN], &[(1.0, 0.0), (0.9999999, NAN), (-2.0, NAN)]),
    ("atanh", [NAN, -0.0, 0.0, NAN, NAN], &[(1.0, INF), (-1.0, -INF), (1.0000002, NAN)]),
];

const EXPONENTS: [f64; 10] = [-INF, -3.0, -2.0, -0.5, -0.0, 0.5, 2.0, 3.0, INF, NAN];

/// A base, and its powers to `EXPONENTS`.
const POWERS: &[(f64, [f64; 10])] = &[
    (-INF, [0.0, -0.0, 0.0, 0.0, 1.0, INF, INF, -INF, INF, NAN]),
    (-4.0, [0.0, -0.015625, 0.0625, NAN, 1.0, NAN, 16.0, -64.0, INF, NAN]),
    (-1.0, [1.0, -1.0, 1.0, NAN, 1.0, NAN, 1.0, -1.0, 1.0, NAN]),
    (-0.25, [INF, -64.0, 16.0, NAN, 1.0, NAN, 0.0625, -0.015625, 0.0, NAN]),
    (-0.0, [INF, -INF, INF, INF, 1.0, 0.0, 0.0, -0.0, 0.0, NAN]),
    (0.0, [INF, INF, INF, INF, 1.0, 0.0, 0.0, 0.0, 0.0, NAN]),
    (0.25, [INF, 64.0, 16.0, 2.0, 1.0, 0.5, 0.0625, 0.015625, 0.0, NAN]),
    (1.0, [1.0; 10]),
    (4.0, [0.0, 0.015625, 0.0625, 0.5, 1.0, 2.0, 16.0, 64.0, INF, NAN]),
    (INF, [0.0, 0.0, 0.0, 0.0, 1.0, INF, INF, INF, INF, NAN]),
    (NAN, [NAN, NAN, NAN, NAN, 1.0, NAN, NAN, NAN, NAN, NAN]),
];

/// Finding a function costs far more than a call.
fn find(name: &str) -> &'static Function {
    static FOUND: Mutex<BTreeMap<String, &Function>> = Mutex::new(BTreeMap::new());
    let first = || &*Box::leak(Box::new(Function::find(name).unwrap()));
    FOUND.lock().unwrap().entry(name.into()).or_insert_with(first)
}

/// Printing tells the zeros apart, and no two NaNs.
fn assert_same(found: impl Into<f64>, expected: impl Into<f64>, call: impl std::fmt::Debug) {
    assert_eq!(format!("{:e}", found.into()), format!("{:e}", expected.into()), "{call:?}");
}

macro_rules! tests_in {
    ($module:ident, $float:ident, $suffix:literal, exact_tens: $tens:literal) => {
        mod $module {
            use super::*;

            fn function(stem: &str) -> &'static Function {
                find(&format!("{stem}{}", $suffix))
            }

            fn check(stem: &str, x: $float, expected: $float) {
                assert_same(function(stem).call::<$float>(x).unwrap(), expected, (stem, x));
            }

            /// Also through `pown`, if the exponent is whole.
            fn check_power(x: $float, y: $float, expected: $float) {
                assert_same(function("pow").call::<$float>((x, y)).unwrap(), expected, (x, y));
                if y.fract() == 0.0 {
                    let power = function("pown").call::<$float>((x, y as i32)).unwrap();
                    assert_same(power, expected, (x, y as i32));
                }
            }

            fn random_floats() -> impl Iterator<Item = $float> {
                let mut random = fastrand::Rng::with_seed(1);
                let floats = std::iter::repeat_with(move || match random.bool() {
                    true => $float::from_bits(random.u64(..) as _),
                    false => random.$float() * 8.0,
                });
                floats.take(2000)
            }

            #[test]
            fn special_values() {
                for &(stem, values, others) in UNARY {
                    for (x, y) in POINTS.into_iter().zip(values).chain(others.iter().copied()) {
                        check(stem, x as $float, y as $float);
                    }
                }
                for &(x, powers) in POWERS {
                    for (y, power) in EXPONENTS.into_iter().zip(powers) {
                        check_power(x as $float, y as $float, power as $float);
                    }
                }
            }

            #[test]
            fn powers_of_two_and_ten_are_exact() {
                let mut power = $float::from_bits(1);
                for n in $float::MIN_EXP - $float::MANTISSA_DIGITS as i32..$float::MAX_EXP {
                    check("exp2", n as $float, power);
                    check("log2", power, n as $float);
                    check_power(2.0, n as $float, power);
                    power *= 2.0;
                }
                for n in 0..=$tens {
                    let power = 10u128.pow(n) as $float;
                    check("exp10", n as $float, power);
                    check("log10", power, n as $float);
                    check_power(10.0, n as $float, power);
                }
            }

            #[test]
            fn representable_powers_are_exact() {
                random_floats().for_each(|x| check_power(x, 1.0, x));
                for n in 1..256u32 {
                    check_power(-(n as $float), 3.0, -(n.pow(3) as $float));
                    check_power(n.pow(2) as $float, 1.5, n.pow(3) as $float);
                }
            }

            /// These exponents have paths of their own, which random ones never reach.
            #[test]
            fn simple_powers_keep_the_bound_for_any_base() {
                let (pow, oracle) = (function("pow"), oracle(concat!("pow", $suffix)).unwrap());
                let ends = [$float::from_bits(1), $float::MIN_POSITIVE, $float::MAX];
                let ends = ends.into_iter().flat_map(|x| [x, x.sqrt(), x.cbrt()]);
                let near_ends = ends.flat_map(|x| [x.next_down(), x, x.next_up(), -x]);
                for x in random_floats().chain(near_ends).chain(POINTS.map(|x| x as $float)) {
                    check_power(x, 2.0, x * x);
                    for y in [3.0, 0.5, -1.0 as $float] {
                        let power = pow.call::<$float>((x, y)).unwrap();
                        let [x, y, power] = [x, y, power].map(|value| u64::from(value.to_bits()));
                        let judged = oracle.judge(&[x, y], &[power]);
                        assert!(judged.is_ok(), "pow({x:#x}, {y:#x}): {judged:?}");
                    }
                }
            }

            #[test]
            fn the_parity_of_the_widest_integers_counts() {
                for (n, power) in [(i32::MAX, -1.0), (i32::MIN, 1.0), (i32::MIN + 1, -1.0)] {
                    let found = function("pown").call::<$float>((-1 as $float, n)).unwrap();
                    assert_same(found, power, n);
                }
            }

            #[test]
            fn symmetries_are_exact() {
                let odd = ["sinh", "tanh", "asinh", "atanh"].map(|stem| (stem, -1.0));
                for (stem, sign) in odd.into_iter().chain([("cosh", 1.0)]) {
                    for x in random_floats() {
                        check(stem, -x, sign * function(stem).call::<$float>(x).unwrap());
                    }
                }
            }
        }
    };
}

tests_in!(single, f32, "f", exact_tens: 10);
tests_in!(double, f64, "", exact_tens: 22);

#[test]
fn the_logistic_function_runs_from_0_to_1() {
    for (x, expected) in POINTS.into_iter().zip([0.0, 0.5, 0.5, 1.0, NAN]) {
        assert_same(find("fsigmf").call::<f32>(x as f32).unwrap(), expected, x);
    }
}
