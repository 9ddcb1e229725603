//! Every function in one SYCL program under icpx's default fast model: on the device through
//! `imf-sycl.o`, and on the host through `imf.c` with flush-to-zero set.

use std::fs;

use imf_catalogue::definitions;
use imf_conformance::first_failure;
use imf_needs::needs;

use crate::sycl_calls::Table;
use crate::workshop;

#[needs("icpx")]
#[test]
fn every_function_gives_the_evaluators_bits() {
    let shop = workshop(&["icpx", "cc"]);
    let table = Table::new(&Vec::from_iter(definitions()));
    fs::write(shop.path("calls.inc"), table.source()).unwrap();
    fs::write(shop.path("words"), &table.bytes).unwrap();
    shop.run(
        r#"cc -O1 -c -DIMF_NO_ARRAYS -I "$DIST"/include "$DIST"/src/imf.c
           icpx -fsycl -O2 -I . -I "$DIST"/include imf.o "$DIST"/lib/imf-sycl.o \
               "$REPOSITORY"/device-tests/tests/programs/catalogue.cpp -o program
           ./program"#,
    );

    let mut failures = Vec::new();
    for side in ["device", "host"] {
        let bytes = fs::read(shop.path(side)).unwrap();
        for calls in &table.calls {
            let failure = first_failure(calls.definition, &calls.inputs, &calls.results(&bytes));
            failures.extend(failure.unwrap().map(|failure| format!("{side}: {failure:x?}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
