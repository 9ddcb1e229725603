//! The public functions around a body.

use imf_abi::Kind;
use imf_catalogue::Definition;

/// An argument or a result, with its name.
type Named = (char, Kind);

pub struct Interface<'a> {
    definition: &'a Definition,
    name: &'a str,
    inputs: Vec<Named>,
    outputs: Vec<Named>,
    /// The type of an element, if it takes an array.
    element: Option<String>,
}

fn rust_type(kind: Kind) -> String {
    match kind {
        Kind::F16 | Kind::BF16 => format!("half::{kind}"),
        _ => kind.storage().to_string(),
    }
}

/// An argument as a body takes it.
fn passed(&(name, kind): &Named) -> String {
    match kind {
        Kind::F16 | Kind::BF16 => format!("{name}.to_bits()"),
        _ => name.into(),
    }
}

/// A result from what a body gives.
fn returned(&(name, kind): &Named) -> String {
    match kind {
        Kind::F16 | Kind::BF16 => format!("half::{kind}::from_bits({name})"),
        Kind::Bool => format!("{name} != 0"),
        _ => name.into(),
    }
}

fn bare(&(name, _): &Named) -> String {
    name.into()
}

fn listed(values: &[Named], each: impl Fn(&Named) -> String) -> String {
    Vec::from_iter(values.iter().map(each)).join(", ")
}

/// The same, as a tuple if there are several.
fn grouped(values: &[Named], each: impl Fn(&Named) -> String) -> String {
    if values.len() == 1 { each(&values[0]) } else { format!("({})", listed(values, each)) }
}

/// `(first, (second, ()))`.
fn nested(values: &[Named], each: impl Fn(&Named) -> String) -> String {
    values.iter().rfold("()".into(), |rest, value| format!("({}, {rest})", each(value)))
}

impl<'a> Interface<'a> {
    pub fn of(definition: &'a Definition) -> Self {
        let signature = &definition.symbol.signature;
        Self {
            definition,
            name: &definition.symbol.name,
            inputs: ('a'..).zip(signature.arguments()).collect(),
            outputs: ('r'..).zip(signature.results()).collect(),
            element: signature.array().map(rust_type),
        }
    }

    /// `code`, under a comment and with its other names.
    fn public(&self, comment: &str, code: &str) -> String {
        let (name, aliases) = (self.name, self.definition.symbol.aliases.iter());
        let aliases = aliases.map(|alias| format!("pub use self::{name} as {};\n", alias.name));
        format!("#[doc = {comment:?}]\n#[inline]\n{code}\n{}", String::from_iter(aliases))
    }

    pub fn scalar(&self, needs_fma: bool) -> String {
        let Self { name, inputs, outputs, definition, .. } = self;
        let (parameters, arguments) = match &self.element {
            Some(element) => (
                format!("values: &[{element}]"),
                "values.len().try_into().expect(\"under 2^31 values\"), values".into(),
            ),
            None => (
                listed(inputs, |&(name, kind)| format!("{name}: {}", rust_type(kind))),
                listed(inputs, passed),
            ),
        };
        let code = format!(
            "#[must_use]\npub fn {name}({parameters}) -> {} {{ \
             let ({},) = dispatch::{}(#[inline(always)] move |cpu| bodies::{name}(cpu, {arguments})); {} }}",
            grouped(outputs, |&(_, kind)| rust_type(kind)),
            listed(outputs, bare),
            if needs_fma { "scalar" } else { "as_built" },
            grouped(outputs, returned),
        );
        let comment = format!("{} ({})", definition.summary, definition.accuracy);
        let is_markup = |it: char| "[]<>*_\\".contains(it);
        let escaped = |it| if is_markup(it) { format!("\\{it}") } else { it.into() };
        self.public(&String::from_iter(comment.chars().map(escaped)), &code)
    }

    pub fn slice(&self, has_common: bool) -> String {
        let Self { name, inputs, outputs, .. } = self;
        let results =
            listed(outputs, |&(name, kind)| format!("{name}: &mut [{}]", rust_type(kind)));
        if let Some(element) = &self.element {
            let code = format!(
                "#[track_caller]\npub fn {name}(count: usize, values: &[{element}], {results}) {{ \
                 columns::of_arrays(count, values, r, scalar::{name}) }}"
            );
            return self.public(&format!("[`crate::{name}()`] of each `count` values."), &code);
        }
        let slice = |&(name, kind): &Named| format!("{name}: &[{}], ", rust_type(kind));
        let (row, room) = (nested(inputs, bare), nested(outputs, bare));
        let whole = format!(
            "|{row}| {{ let {} = scalar::{name}({}); {room} }}",
            grouped(outputs, bare),
            listed(inputs, bare)
        );
        let call = match has_common {
            true => format!(
                "map({row}, {room}, #[inline(always)] |cpu, {row}| {{ \
                 let ({}, is_rare) = bodies::{name}_common(cpu, {}); ({}, is_rare) }}, {whole})",
                listed(outputs, bare),
                listed(inputs, passed),
                nested(outputs, returned),
            ),
            false => format!("one_by_one({row}, {room}, {whole})"),
        };
        let arguments = String::from_iter(inputs.iter().map(slice));
        let code =
            format!("#[track_caller]\npub fn {name}({arguments}{results}) {{ columns::{call} }}");
        self.public(&format!("[`crate::{name}()`] of each element."), &code)
    }

    /// An element of the tests' list of all functions.
    pub fn check(&self) -> String {
        let (inputs, outputs) = (listed(&self.inputs, bare), listed(&self.outputs, bare));
        let line = format!("check!({}({inputs}) -> {outputs}),\n", self.name);
        if self.element.is_some() { String::new() } else { line }
    }
}
