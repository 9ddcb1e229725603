//! The typed functions, one of each kind.
#![allow(unused_parens, reason = "one result is no tuple")]

#[macro_use]
mod check;

#[test]
fn they_have_the_evaluators_bits() {
    let failures = [
        check!(expf(a) -> r),
        check!(log(a) -> r),
        check!(powf(a, b) -> r),
        check!(sincosf(a) -> r, s),
        check!(erf(a) -> r),
        check!(fmodf(a, b) -> r),
        check!(frexp(a) -> r, s),
        check!(floorf(a) -> r),
        check!(fmaf_rd(a, b, c) -> r),
        check!(float2int_ru(a) -> r),
        check!(half2short_rd(a) -> r),
        check!(ceilf16(a) -> r),
        check!(vadd2(a, b) -> r),
        check!(fast_expf(a) -> r),
    ];
    assert_eq!(failures.concat(), [""; 0]);
}

#[test]
fn an_array_is_a_slice() {
    assert_eq!(imf_gpu::normf(&[3.0, 4.0]), 5.0);
    assert_eq!(imf_gpu::norm(&[]), 0.0);
    let mut lengths = [0.0; 2];
    imf_gpu::slice::norm(2, &[3.0, 4.0, 5.0, 12.0], &mut lengths);
    assert_eq!(lengths, [5.0, 13.0]);
}

#[test]
#[should_panic = "the slices differ in length: 2 and 3"]
fn slices_of_two_lengths_are_refused() {
    imf_gpu::slice::expf(&[1.0, 2.0], &mut [0.0; 3]);
}
