//! The fixed text of a file, with its gaps filled.

use minijinja::{Environment, UndefinedBehavior, Value};

/// `template`, in Jinja's syntax, with `values` and the names of the mark. Nothing is escaped.
///
/// # Panics
///
/// If it uses a name that has no value.
pub fn render(template: &str, values: Value) -> String {
    let mut environment = Environment::empty();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_keep_trailing_newline(true);
    environment.add_global("mark", crate::mark::names());
    environment.render_str(template, values).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
#[should_panic = "undefined value"]
fn a_misspelt_name_is_refused() {
    render("{{ verison }}", minijinja::context! { version => 1 });
}
