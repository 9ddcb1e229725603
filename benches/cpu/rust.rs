//! Nanoseconds a call of ten common functions: imf's, the standard library's, and in a slice.

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

/// Too many for the branch predictor to learn.
const CALLS: usize = 1 << 16;
const REPEATS: usize = 30;

fn uniform(range: Range<f64>) -> impl Iterator<Item = f64> {
    (0..CALLS).map(move |_| range.start + fastrand::f64() * (range.end - range.start))
}

fn nanoseconds(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e9 / CALLS as f64
    };
    (0..REPEATS).map(time).fold(f64::INFINITY, f64::min)
}

/// Prints a row, and gives imf's time over the standard library's.
macro_rules! compare {
    ($T:ty, $ours:ident, $theirs:ident, $($x:ident in $range:expr),+) => {{
        $(let $x = Vec::from_iter(uniform($range).map(|it| it as $T));)+
        let mut out = vec![0.0; CALLS];
        let ours = nanoseconds(|| {
            black_box(&mut out).iter_mut().enumerate().for_each(|(i, y)| *y = imf_gpu::$ours($($x[i]),+))
        });
        let theirs = nanoseconds(|| {
            black_box(&mut out).iter_mut().enumerate().for_each(|(i, y)| *y = <$T>::$theirs($($x[i]),+))
        });
        let slice = nanoseconds(|| imf_gpu::slice::$ours($(&$x,)+ black_box(&mut out)));
        println!("{:6} {ours:6.2} {theirs:6.2} {:6.2} {slice:6.2}", stringify!($ours), ours / theirs);
        ours / theirs
    }};
}

fn main() {
    fastrand::seed(0);
    println!("ns a call: imf, std, their ratio, and imf in a slice");
    let ratios = [
        compare!(f32, expf, exp, x in -20.0..20.0),
        compare!(f64, exp, exp, x in -20.0..20.0),
        compare!(f32, logf, ln, x in 0.01..100.0),
        compare!(f64, log, ln, x in 0.01..100.0),
        compare!(f32, sinf, sin, x in -10.0..10.0),
        compare!(f64, sin, sin, x in -10.0..10.0),
        compare!(f32, cosf, cos, x in -10.0..10.0),
        compare!(f64, cos, cos, x in -10.0..10.0),
        compare!(f32, powf, powf, x in 0.01..100.0, y in -8.0..8.0),
        compare!(f64, pow, powf, x in 0.01..100.0, y in -8.0..8.0),
    ];
    let product: f64 = ratios.iter().product();
    println!("geometric mean {:.2}", product.powf(1.0 / ratios.len() as f64));
}
