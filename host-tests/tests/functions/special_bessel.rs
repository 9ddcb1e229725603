//! Special values, symmetries and extreme orders of the Bessel functions.

use imf_catalogue::{HostFunction, find};

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// A stem, the order if that is an argument, and arguments with their results.
type Cases = (&'static str, Option<i32>, &'static [(f64, f64)]);

const CASES: &[Cases] = &[
    ("i0", None, &[(0.0, 1.0), (-0.0, 1.0), (INF, INF), (-INF, INF), (-800.0, INF)]),
    ("i1", None, &[(0.0, 0.0), (-0.0, -0.0), (INF, INF), (-INF, -INF), (-800.0, -INF)]),
    ("j0", None, &[(0.0, 1.0), (-0.0, 1.0), (INF, 0.0), (-INF, 0.0)]),
    ("j1", None, &[(0.0, 0.0), (-0.0, -0.0), (INF, 0.0), (-INF, -0.0)]),
    ("y0", None, &[(0.0, -INF), (-0.0, -INF), (INF, 0.0), (-1.0, NAN), (-INF, NAN)]),
    ("y1", None, &[(0.0, -INF), (-0.0, -INF), (INF, 0.0), (-1.0, NAN), (-INF, NAN)]),
    ("jn", Some(0), &[(0.0, 1.0), (INF, 0.0)]),
    ("jn", Some(2), &[(0.0, 0.0), (-0.0, 0.0), (INF, 0.0), (-INF, 0.0)]),
    ("jn", Some(-3), &[(0.0, -0.0), (-0.0, 0.0)]),
    ("jn", Some(i32::MAX), &[(1000.0, 0.0), (-1000.0, -0.0), (2.1e9, 0.0)]),
    ("jn", Some(i32::MIN), &[(1000.0, 0.0)]),
    ("yn", Some(2), &[(0.0, -INF), (INF, 0.0), (-1.0, NAN)]),
    ("yn", Some(-3), &[(0.0, INF), (-1.0, NAN)]),
    ("yn", Some(i32::MAX), &[(1000.0, -INF), (2.1e9, -INF), (-1.0, NAN)]),
    ("yn", Some(i32::MIN), &[(1000.0, -INF)]),
];

const ARGUMENTS: [f64; 8] = [1e-30, 0.3, 1.9, 2.5, 6.0, 31.0, 88.0, 1e20];

/// A function in both formats.
struct Both([HostFunction; 2]);

impl Both {
    fn new(stem: &str) -> Self {
        Self(["f", ""].map(|suffix| HostFunction::new(find(&format!("{stem}{suffix}")).unwrap().0)))
    }

    fn at(&self, order: Option<i32>, x: f64) -> [f64; 2] {
        let call = |function: &HostFunction, x: u64| {
            let order = order.map(|n| u64::from(n as u32));
            function.call(&Vec::from_iter(order.into_iter().chain([x]))).unwrap()[0]
        };
        let single = f32::from_bits(call(&self.0[0], (x as f32).to_bits().into()) as u32);
        [single.into(), f64::from_bits(call(&self.0[1], x.to_bits()))]
    }
}

/// The text tells zeros apart, and NaNs not.
#[track_caller]
fn assert_same(found: [f64; 2], expected: [f64; 2], call: &str) {
    assert_eq!(format!("{found:?}"), format!("{expected:?}"), "{call}");
}

#[test]
fn special_values() {
    for &(stem, order, cases) in CASES {
        let function = Both::new(stem);
        for &(x, expected) in cases.iter().chain(&[(NAN, NAN)]) {
            assert_same(function.at(order, x), [expected; 2], &format!("{stem}({order:?}, {x})"));
        }
    }
}

#[test]
fn symmetries_are_exact() {
    for (stem, sign) in [("i0", 1.0), ("i1", -1.0), ("j0", 1.0), ("j1", -1.0)] {
        let function = Both::new(stem);
        for x in ARGUMENTS {
            assert_same(function.at(None, -x), function.at(None, x).map(|y| sign * y), stem);
        }
    }
    let (jn, yn) = (Both::new("jn"), Both::new("yn"));
    for (n, sign) in [(1, -1.0), (2, 1.0), (7, -1.0), (40, 1.0)] {
        for x in ARGUMENTS {
            let [j, y] = [&jn, &yn].map(|function| function.at(Some(n), x).map(|y| sign * y));
            assert_same(jn.at(Some(n), -x), j, &format!("jn({n}, -{x})"));
            assert_same(jn.at(Some(-n), x), j, &format!("jn(-{n}, {x})"));
            assert_same(yn.at(Some(-n), x), y, &format!("yn(-{n}, {x})"));
        }
    }
}

#[test]
fn orders_0_and_1_are_the_functions_of_those_names() {
    for (kind, n) in [("j", 0), ("j", 1), ("y", 0), ("y", 1)] {
        let (any, fixed) = (Both::new(&format!("{kind}n")), Both::new(&format!("{kind}{n}")));
        for x in ARGUMENTS {
            assert_same(any.at(Some(n), x), fixed.at(None, x), &format!("{kind}n({n}, {x})"));
        }
    }
}

/// Far above n², each step of the order turns the phase by a quarter.
#[test]
fn a_huge_argument_takes_the_order_modulo_four() {
    for kind in ["j", "y"] {
        let (any, one) = (Both::new(&format!("{kind}n")), Both::new(&format!("{kind}1")));
        assert_same(any.at(Some(i32::MAX), 1e37), one.at(None, 1e37).map(|y| -y), kind);
    }
}

/// e^x and 1/x overflow there, but the results do not.
#[test]
fn nothing_overflows_early() {
    for (stem, arguments) in [("i0", [91.9, 713.9]), ("i1", [91.9, 713.9]), ("y1", [2e-39, 4e-309])]
    {
        for (format, x) in arguments.into_iter().enumerate() {
            assert!(Both::new(stem).at(None, x)[format].is_finite(), "{stem}({x})");
        }
    }
}
