use fastrand::Rng;
use imf_abi::Kind::{self, *};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single};

use super::scramble;
use crate::Value;

const KINDS: [Kind; 10] = [I16, U16, I32, U32, I64, U64, F16, BF16, F32, F64];

#[track_caller]
fn value(kind: Kind, text: &str) -> Value {
    Value::parse(kind, text).unwrap()
}

#[test]
fn every_notation_is_read() {
    for (kind, text, bits) in [
        (F32, "0x3f800000", 0x3f80_0000),
        (F32, "0X3F800000", 0x3f80_0000),
        (F32, "0x1e3", 0x1e3),
        (F32, "0x1.8p3", 0x4140_0000),
        (F32, "-0X.8P+1", 0xbf80_0000),
        (F32, "+.5", 0x3f00_0000),
        (F32, "2.", 0x4000_0000),
        (F32, "1.5F", 0x3fc0_0000),
        (F32, "0x1p1f", 0x4000_0000),
        (F32, "0x1f", 0x1f),
        (F64, "0.1f", 0x3fb9_9999_9999_999a),
        (F32, "-0", 0x8000_0000),
        (F32, "-Inf", 0xff80_0000),
        (F32, "NaN", 0x7fc0_0000),
        (F32, "1e99999999999999999999", 0x7f80_0000),
        (F32, "0x1p-99999999999999999999", 0),
        (F16, "65519.99", 0x7bff),
        (F16, "65520", 0x7c00),
        (F16, "0x1p-24", 1),
        (BF16, "1E0", 0x3f80),
        (I16, "-32768", 0x8000),
        (I32, "-3", 0xffff_fffd),
        (I32, "0xfffffffd", 0xffff_fffd),
        (I32, "1e3", 1000),
        (U16, "0x0000ffff", 0xffff),
        (I64, "-9223372036854775808", 1 << 63),
        (U64, "18446744073709551615", u64::MAX),
    ] {
        assert_eq!(value(kind, text).bits, bits, "{text}");
    }
}

/// Each is a hair above a tie, and rounds down if it goes through f64.
#[test]
fn a_float_is_rounded_once() {
    assert_eq!(value(F16, "1.00048828125000000000000001").bits, 0x3c01);
    assert_eq!(value(F16, "1.00048828125").bits, 0x3c00);
    assert_eq!(value(BF16, "1.00390625000000000000000001").bits, 0x3f81);
    assert_eq!(value(F32, "16777217.0000000000000001").bits, 0x4b80_0001);
    assert_eq!(value(F32, "0x1.0000010000000000000000000000000000000001p0").bits, 0x3f80_0001);
}

#[test]
fn the_last_digit_of_a_long_decimal_breaks_a_tie() {
    for length in [1, 30, 60, 200, 2000] {
        let (zeros, nines) = ("0".repeat(length), "9".repeat(length));
        assert_eq!(value(F16, &format!("2049.{zeros}1")).bits, 0x6801);
        assert_eq!(value(F16, &format!("2050.{nines}")).bits, 0x6801);
        assert_eq!(value(F64, &format!("9007199254740993.{zeros}1")).bits, 0x4340 << 48 | 1);
        assert_eq!(value(I32, &format!("7.{zeros}")).bits, 7);
        assert!(Value::parse(I32, &format!("7.{zeros}1")).is_err());
        assert!(Value::parse(I32, &format!("7.{nines}")).is_err());
    }
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    let refused = |kind, text: &str, cause| {
        let error = Value::parse(kind, text).unwrap_err();
        assert!(error.contains(cause) && error.len() < 200, "{error}");
    };
    for text in
        ["", ".", "-", "1e", "1e+", "--1", "1.2.3", "1,5", "1.5ff", "nanf", "snan", "0xp1", "é"]
    {
        refused(F32, text, "write a decimal");
    }
    for text in ["-0x1", "0x", "0x1.8", "0x1u", "0x+1"] {
        refused(F32, text, "without a `p` is bits");
    }
    refused(F16, "0x10000", "wider than 16 bits");
    refused(U64, "0x10000000000000000", "wider than 64 bits");
    for text in ["2147483648", "-2147483649", "1.5", "10f", "nan", "inf", "1e99", "1e-9999"] {
        refused(I32, text, "from -2147483648 to 2147483647");
    }
    refused(U32, "-1", "from 0 to 4294967295");
    refused(U32, "1.00000000000000000000000000000000000000001", "a whole number");
    refused(F64, &"1".repeat(100_000), "at most 2048 characters");
}

#[test]
fn decimals_agree_with_a_soft_float_parser() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let digits: String = (0..rng.usize(1..40)).map(|_| rng.digit(10)).collect();
        let reach = if rng.bool() { 50 } else { 330 };
        let text = format!("0.{digits}e{}", rng.i32(-reach..reach));
        let bits = |kind| u128::from(value(kind, &text).bits);
        assert_eq!(bits(F32), text.parse::<Single>().unwrap().to_bits(), "{text}");
        assert_eq!(bits(F64), text.parse::<Double>().unwrap().to_bits(), "{text}");
    }
}

#[test]
fn scrambled_text_is_refused_or_fits_its_type() {
    let pieces = ["0x", "0", "1", "9999999999", "f", ".", "e", "p", "-", "+", "inf", "nan", "é"];
    let mut rng = Rng::with_seed(2);
    for _ in 0..30_000 {
        let (kind, text) = (KINDS[rng.usize(..KINDS.len())], scramble(&mut rng, &pieces, 6));
        let parsed = Value::parse(kind, &text);
        assert!(parsed.iter().all(|value| u128::from(value.bits) >> kind.bits() == 0), "{text}");
        if kind == F64 && !text.contains('x') && !text.ends_with('f') {
            assert_eq!(parsed.is_ok(), text.parse::<f64>().is_ok(), "{text}");
        }
    }
}

#[test]
fn values_print_short_with_padded_bits() {
    for (kind, bits, text) in [
        (F32, 0x3dcc_cccd, "0.1 (0x3dcccccd)"),
        (F32, 0x8000_0000, "-0 (0x80000000)"),
        (F32, 1, "1e-45 (0x00000001)"),
        (F32, 0xffc0_0001, "nan (0xffc00001)"),
        (F16, 0x2e66, "0.1 (0x2e66)"),
        (F16, 0x7bff, "65500 (0x7bff)"),
        (F16, 0x0001, "6e-8 (0x0001)"),
        // 2^-6 = 0.015625, and 0.01562 lies in the narrower gap below.
        (F16, 0x2400, "0.01563 (0x2400)"),
        (BF16, 0xff80, "-inf (0xff80)"),
        (BF16, 0x4049, "3.14 (0x4049)"),
        (F64, 0x4024 << 48, "10 (0x4024000000000000)"),
        (I16, 0xfffd, "-3 (0xfffd)"),
        (U16, 0xfffd, "65533 (0xfffd)"),
    ] {
        assert_eq!(Value { kind, bits }.to_string(), text);
    }
}

#[test]
fn what_is_printed_reads_back() {
    let mut rng = Rng::with_seed(3);
    for kind in KINDS {
        for _ in 0..3000 {
            let original = Value { kind, bits: rng.u64(..) >> (64 - kind.bits()) };
            assert_eq!(value(kind, &original.hex()), original);
            assert!(original.admits(value(kind, &original.decimal()), 0), "{original}");
        }
    }
}

#[test]
fn floats_match_within_so_many_steps() {
    for (a, b, steps) in [
        ("1", "0x3f800003", 3),
        ("0", "-0", 1),
        ("0x00000001", "0x80000001", 3),
        ("inf", "0x7f7fffff", 1),
        ("inf", "-inf", 0xff00_0001),
    ] {
        let (a, b) = (value(F32, a), value(F32, b));
        assert!(a.admits(b, steps) && b.admits(a, steps), "{a} {b}");
        assert!(!a.admits(b, steps - 1) && !b.admits(a, steps - 1), "{a} {b}");
    }
    assert!(!value(F64, "inf").admits(value(F64, "-inf"), 1 << 63));
}

#[test]
fn packed_floats_match_lane_by_lane() {
    for (kind, a, b, alike) in [
        (F16x2, "0x7e003c00", "0xffff3c00", true),
        (F16x2, "0x7e003c00", "0x7e003c01", false),
        (F16x2, "0x3c007c01", "0x3c007fff", true),
        (BF16x2, "0x3c007c01", "0x3c007fff", false),
        (E5m2x2, "0x7d01", "0xff01", true),
        (E5m2x2, "0x7c01", "0x7f01", false),
        (E4m3x2, "0x017f", "0x01ff", true),
        (E4m3x2, "0x017e", "0x017f", false),
        (Tf32, "0x7fc00000", "0x7fffe000", true),
    ] {
        assert_eq!(value(kind, a).admits(value(kind, b), 0), alike, "{kind} {a} {b}");
    }
}

#[test]
fn nans_and_integers_take_no_steps() {
    let (nan, infinity) = (value(F16, "nan"), value(F16, "inf"));
    assert!(nan.admits(value(F16, "0xfc01"), 0));
    assert!(!nan.admits(infinity, u64::MAX) && !infinity.admits(nan, u64::MAX));
    assert!(value(I32, "4").admits(value(I32, "4"), 0));
    assert!(!value(I32, "4").admits(value(I32, "5"), 10));
}
