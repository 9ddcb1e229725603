use super::{INFINITY, MAX, NAN, NEGATIVE_INFINITY, NEGATIVE_ZERO, ONE, bits, check_only, judge};

fn int(n: i32) -> u64 {
    (n as u32).into()
}

#[test]
fn steps_cross_zero_and_leave_infinity() {
    check_only("nextafterf", &[0, bits(-1.0)], NEGATIVE_ZERO + 1);
    check_only("nextafterf", &[NEGATIVE_ZERO + 1, ONE], NEGATIVE_ZERO);
    check_only("nextafterf", &[0, NEGATIVE_ZERO], NEGATIVE_ZERO);
    check_only("nextafterf", &[INFINITY, ONE], MAX);
    check_only("fdimf", &[INFINITY, INFINITY], 0);
}

#[test]
fn exponents_and_whole_numbers_have_their_corners() {
    check_only("ilogbf", &[1], int(-149));
    check_only("ilogbf", &[NAN], int(i32::MIN));
    check_only("logbf", &[NEGATIVE_ZERO], NEGATIVE_INFINITY);
    check_only("ldexpf", &[bits(1.5), int(-149)], 2);
    check_only("lroundf", &[bits(-2.5)], -3i64 as u64);
    check_only("llrintf", &[INFINITY], i64::MAX as u64);
    check_only("llrintf", &[NAN], 1 << 63);
}

#[test]
fn a_quotient_keeps_its_low_bits_and_its_sign() {
    check_only("fmodf", &[bits(-4.0), bits(2.0)], NEGATIVE_ZERO);
    assert_eq!(judge("remquof", &[bits(-27.0), bits(2.0)], &[ONE, int(-6)]), Ok(0.0));
    assert_eq!(judge("remquo7f", &[bits(-411.0), bits(2.0)], &[ONE, int(-78)]), Ok(0.0));
    assert_eq!(judge("remquof", &[ONE, 0], &[NAN, 0]), Ok(0.0));
}

#[test]
fn fused_extrema_wrap_and_name_the_high_lane_first() {
    check_only("viaddmax_s16x2", &[0x7fff_0001, 0x0001_0001, 0xfffe_0000], 0xfffe_0002);
    check_only("vimin_s32_relu", &[int(-3), 4], 0);
    assert_eq!(judge("vibmin_u16x2", &[0x0001_0005, 0x0001_0004], &[0x0001_0004, 1, 0]), Ok(0.0));
}
