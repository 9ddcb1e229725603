//! An attribute that ignores a test where its tools or devices are absent.

use proc_macro::TokenStream;

/// `#[needs("nvcc", "nvidia-gpu")]`, above `#[test]`, ignores the test if the machine that builds it
/// lacks one of these. `survey.rs` has the names.
///
/// The test is compiled either way, and must panic if it is run without what it needs.
#[proc_macro_attribute]
pub fn needs(names: TokenStream, test: TokenStream) -> TokenStream {
    let names = names.to_string();
    let is_in = |list: &str, name: &str| list.split_whitespace().any(|it| it == name);
    let mut absent = Vec::from_iter(names.split(',').map(|name| name.trim().trim_matches('"')));
    absent.retain(|name| !is_in(env!("IMF_PRESENT"), name));
    for name in &absent {
        assert!(is_in(env!("IMF_ABSENT"), name), "needs/survey.rs does not know `{name}`");
    }
    if absent.is_empty() {
        return test;
    }
    let ignore = format!("#[ignore = \"needs {}\"]", absent.join(", "));
    TokenStream::from_iter([ignore.parse().expect("an attribute"), test])
}
