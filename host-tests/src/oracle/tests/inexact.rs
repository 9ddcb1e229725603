use super::*;

/// `centre` and the results `steps` from it pass, and those one step further fail.
#[track_caller]
fn check_reach(name: &str, arguments: &[u64], centre: u64, steps: u64) {
    let (least, greatest) = (centre - steps, centre + steps);
    check(name, arguments, &[least, centre, greatest], &[least - 1, greatest + 1]);
}

#[test]
fn log_is_one_of_two_neighbours() {
    // ln 2 = 0x1.62e42fefa39efp-1 lies 0.032 ULP below 0x3f317218.
    let two = [bits(2.0)];
    check("logf", &two, &[0x3f31_7217, 0x3f31_7218], &[0x3f31_7216, 0x3f31_7219, NAN]);
    approx::assert_abs_diff_eq!(
        judge("logf", &two, &[0x3f31_7217]).unwrap(),
        0.968,
        epsilon = 1e-3
    );
}

#[test]
fn special_values_of_log_are_exact() {
    check("logf", &[ONE], &[0], &[NEGATIVE_ZERO, 1]);
    for name in ["logf", "fast_logf", "fast_log2f", "fast_log10f"] {
        check_only(name, &[NEGATIVE_ZERO], NEGATIVE_INFINITY);
        check_only(name, &[INFINITY], INFINITY);
        check(name, &[NEGATIVE_ZERO + 1], &[NAN], &[NEGATIVE_INFINITY]);
    }
}

#[test]
fn norm_has_no_early_overflow_or_underflow() {
    check_only("normf", &[2, bits(3.0), bits(-4.0)], bits(5.0));
    check_only("normf", &[2, 3, 4], 5);
    check_only("normf", &[1, MAX], MAX);
    check("normf", &[2, MAX, 1], &[MAX, INFINITY], &[MAX - 1]);
    check_only("normf", &[2, MAX, MAX], INFINITY);
    check("normf", &[2, ONE, 1], &[ONE, ONE + 1], &[ONE - 1]);
}

#[test]
fn special_values_of_norm() {
    check("normf", &[0], &[0], &[NEGATIVE_ZERO]);
    check_only("normf", &[0xffff_ffff], 0);
    check_only("normf", &[2, NAN, NEGATIVE_INFINITY], INFINITY);
    check("normf", &[2, NAN, ONE], &[NAN], &[ONE]);
}

#[test]
fn a_long_norm_is_only_measured() {
    let ones = |count: u64| [vec![count], vec![ONE; count as usize]].concat();
    check_only("normf", &ones(64), bits(8.0));
    assert_eq!(judge("normf", &ones(81), &[bits(9.0) + 3]), Ok(3.0));
    check("normf", &ones(81), &[], &[NAN, bits(-9.0)]);
}

#[test]
fn fast_exponentials_loosen_with_the_argument() {
    check_reach("fast_expf", &[ONE], bits(std::f32::consts::E), 3);
    check_reach("fast_exp10f", &[bits(3.0)], bits(1000.0), 10);
    assert_eq!(judge("fast_exp10f", &[bits(3.0)], &[bits(1000.0) - 5]), Ok(0.5));
    check_only("fast_expf", &[NEGATIVE_ZERO], ONE);
    check_only("fast_expf", &[NEGATIVE_INFINITY], 0);
    check_only("fast_expf", &[MAX], INFINITY);
    check_only("fast_expf", &[bits(f32::MIN)], 0);
    check("fast_exp10f", &[bits(-40.0)], &[bits(1e-40)], &[0]);
}

#[test]
fn fast_logarithms_have_an_absolute_bound_near_one() {
    let bound = bits(1.0 / 4_194_304.0);
    check("fast_log2f", &[ONE], &[0, bound, NEGATIVE_ZERO | bound], &[bound + 1, NAN]);
    check_reach("fast_log2f", &[bits(8.0)], bits(3.0), 2);
    check_reach("fast_log2f", &[1], bits(-149.0), 2);
    check_reach("fast_log10f", &[bits(1000.0)], bits(3.0), 3);
}

#[test]
fn fast_division_is_bounded_in_its_range() {
    check_reach("fast_fdividef", &[bits(6.0), bits(-2.0)], bits(-3.0), 2);
    check_only("fast_fdividef", &[ONE, 0], INFINITY);
    check("fast_fdividef", &[ONE, 0x7e80_0000], &[0x0080_0000], &[0]);
    check("fast_fdividef", &[ONE, 0x7e80_0001], &[0, NAN], &[SIGNALLING_NAN]);
}

#[test]
fn fast_power_follows_its_parts() {
    // t = 6 ± 2^-20, which moves 64 by 5.5 steps up or 11.1 down; `exp2f` adds 2.
    let (arguments, power) = ([bits(8.0), bits(2.0)], bits(64.0));
    check("fast_powf", &arguments, &[power - 13, power + 8], &[power - 14, power + 9]);
    check_only("fast_powf", &[bits(3.0), 0], ONE);
    check_only("fast_powf", &[0, bits(-1.0)], INFINITY);
    check_only("fast_powf", &[bits(0.5), INFINITY], 0);
    check("fast_powf", &[NAN, ONE], &[NAN], &[ONE]);
    for open in [[0, 0], [INFINITY, 0], [ONE, INFINITY], [bits(-2.0), ONE], [NEGATIVE_ZERO, ONE]] {
        check("fast_powf", &open, &[NAN, ONE], &[SIGNALLING_NAN]);
    }
}
