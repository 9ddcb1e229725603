//! `examples/sycl`, an unchanged program under icpx's default fast model.

use imf_needs::needs;

use crate::directed::{Round, add, div};
use crate::workshop;

/// Whether every network has MPFR's bounds, the one with a short circuit included.
fn is_right(output: &str) -> bool {
    let rows: Vec<Vec<f32>> = (output.lines())
        .map(|line| line.split([' ', ':']).filter_map(|word| word.parse().ok()).collect())
        .collect();
    assert!(rows.len() == 5 && rows.iter().any(|row| row[..3].contains(&0.0)), "{output}");
    rows.iter().all(|row| {
        let (ohms, bounds) = row.split_at(3);
        let bound = |outer: Round| {
            let inner = outer.reverse();
            div(1.0, ohms.iter().fold(0.0, |sum, &r| add(sum, div(1.0, r, inner), inner)), outer)
        };
        bounds == [Round::Down, Round::Up].map(bound)
    })
}

#[needs("icpx")]
#[test]
fn just_in_time() {
    let shop = workshop(&["icpx"]);
    let output = shop.run(r#""$REPOSITORY"/examples/sycl/run"#);
    assert!(is_right(&output), "{output}");
}

#[needs("icpx")]
#[test]
fn ahead_of_time_with_and_without_intels_libraries() {
    let shop = workshop(&["icpx"]);
    let icpx = "icpx -fsycl -fsycl-targets=spir64_x86_64 -O2";
    shop.run(&format!(r#"{icpx} -c "$REPOSITORY"/examples/sycl/resistors.cpp"#));
    let linked = |with| shop.run(&format!("{icpx} resistors.o {with} -o program; ./program"));
    for flags in [r#""$DIST"/lib/imf-sycl.o"#, r#""$DIST"/lib/imf-sycl.o -fno-sycl-device-lib=all"#]
    {
        let output = linked(flags);
        assert!(is_right(&output), "{flags}\n{output}");
    }
    assert!(!is_right(&linked("")), "the example no longer tells imf from Intel's library");
}
