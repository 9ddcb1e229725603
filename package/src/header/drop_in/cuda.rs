//! `imf_drop_in_cuda.h`.
//!
//! nvcc ignores a definition, an alias and an assembler name of its math functions, so each name is
//! a macro for a set of overloads like CUDA's own.

use std::collections::BTreeSet;

use imf_abi::{Kind, Parameter, Signature, Symbol};
use minijinja::context;

use super::super::spelling::{c_type, declared, forwarded, listed, mentions, named};
use super::complex::{self, Namespace};
use super::cuda_names::{self, Class, Name};
use super::{
    Library, PREFIX, advice, advice_as_name, head, known, retyped, signature_of, unless_fast,
};
use crate::template::render;

/// The functions that nvcc takes in constant expressions.
const FOLDED: [&str; 3] = ["ceil", "copysign", "fabs"];
/// Families that a partial library leaves to CUDA. They only move bits and compute with integers,
/// and CUB and Thrust call them in programs that have no math.
pub(crate) const SAME_IN_CUDA: [&str; 2] = ["bitcast", "integer"];

/// Functions come before all macros, so that they can call CUDA's.
#[derive(Default)]
struct Sections {
    functions: String,
    macros: String,
}

pub(super) fn header(library: Library) -> String {
    let [mut wide, mut narrow] = [Sections::default(), Sections::default()];
    let (mut aliases, mut lacked) = (String::new(), BTreeSet::new());
    for name in cuda_names::all() {
        let symbols = name.targets.iter().filter_map(|target| known(target));
        let absent = Vec::from_iter(symbols.filter(|symbol| !library.has(&symbol.name)));
        if absent.iter().any(|symbol| SAME_IN_CUDA.contains(&symbol.family)) {
            continue;
        }
        lacked.extend(absent.iter().map(|symbol| &*symbol.name));
        let sections =
            if is_narrow(signature_of(&name.targets[0])) { &mut narrow } else { &mut wide };
        match name.class {
            Class::Narrow => sections.add_narrow(&name, library),
            Class::Plain => sections.add(&name, library),
            Class::Standard | Class::StandardFloat => {
                sections.add(&name, library);
                sections.add_standard(&name);
                aliases += &alias(&name);
            }
        }
    }
    lacked.extend(complex::symbols().map(|it| &*it.name).filter(|name| !library.has(name)));
    let call_complex = |symbol: &Symbol, arguments: &str| match library.has(&symbol.name) {
        true => format!("{}({arguments})", symbol.primary_name()),
        false => format!("(imf_lacks_{}(), 0)", symbol.name),
    };
    let [std, cuda_std, thrust] = Namespace::ALL.map(|it| it.overloads(&call_complex));
    let declare = |target: &&str| {
        let (name, advice) = (advice_as_name(target), advice(target));
        format!("IMF_DROP_IN_LACKED(imf_lacks_{target}, {name}, \"{advice}\")\n")
    };
    let define = |target: &&str| {
        format!("#line 1 \"{}\"\nIMF_DROP_IN_REFUSED(imf_lacks_{target})\n", advice(target))
    };
    let values = context! {
        lacked => String::from_iter(lacked.iter().map(declare)),
        refused => String::from_iter(lacked.iter().map(define)),
        functions => wide.functions,
        narrow_functions => narrow.functions,
        macros => wide.macros,
        narrow_macros => narrow.macros,
        aliases,
        complex => context! { std, cuda_std, thrust },
    };
    render(include_str!("cuda.h.in"), values)
}

impl Sections {
    fn define(&mut self, qualifiers: &str, head: &str, body: &str) {
        self.functions += &format!("{qualifiers} {head} {{ {body}; }}\n");
    }

    fn rename(&mut self, name: &Name, spelling: &str) {
        let line = format!("#define {spelling} {PREFIX}{spelling}\n");
        self.macros += &if name.is_approximate() { unless_fast(&line) } else { line };
    }

    fn add(&mut self, name: &Name, library: Library) {
        for target in &name.targets {
            let signature = signature_of(target);
            let head = head(&renamed(&name.spelling), signature, "", spelled);
            let call = call(target, library);
            if FOLDED.iter().any(|stem| target.strip_prefix(stem).is_some_and(|f| f.len() < 2)) {
                let folded = forwarded(&format!("__builtin_{target}"), signature);
                let body = format!("return IMF_DROP_IN_FOLD({folded}, {call})");
                self.define("IMF_DROP_IN_CONSTEXPR", &head, &body);
            } else {
                self.define("IMF_DROP_IN", &head, &format!("return {call}"));
            }
        }
        self.rename(name, &name.spelling);
    }

    fn add_narrow(&mut self, name: &Name, library: Library) {
        let (one, pair) = (&name.spelling, name.spelling.replacen('h', "h2", 1));
        let f16 = signature_of(&name.targets[0]);
        for (target, kind) in name.targets.iter().zip([Kind::F16, Kind::BF16]) {
            let (signature, own) = (retyped(f16, Kind::F16, kind), renamed(one));
            let packed = format!("{target}x2");
            let (call, lanes) = match known(target) {
                Some(_) if known(&packed).is_some() && library.has(&packed) => {
                    let word = "imf::detail::bits(a.x) | (unsigned)imf::detail::bits(a.y) << 16";
                    let lane = format!("imf::detail::from_bits<{}>", spelled(kind));
                    let body = format!(
                        "unsigned w = {PREFIX}{packed}({word}); a.x = {lane}((unsigned short)w); \
                         a.y = {lane}((unsigned short)(w >> 16)); return a",
                        PREFIX = imf_abi::PREFIX
                    );
                    (call(target, library), body)
                }
                Some(_) => {
                    (call(target, library), format!("a.x = {own}(a.x); a.y = {own}(a.y); return a"))
                }
                None => (format!("{one}(a)"), format!("return {pair}(a)")),
            };
            let single = head(&own, &signature, "", spelled);
            self.define("IMF_DROP_IN_DEVICE", &single, &format!("return {call}"));
            let head = head(&renamed(&pair), &signature, "", |kind| spelled(kind) + "2");
            self.define("IMF_DROP_IN_DEVICE", &head, &lanes);
        }
        self.rename(name, one);
        self.rename(name, &pair);
    }

    fn add_standard(&mut self, name: &Name) {
        let (spelling, signature) = (&name.spelling, c_signature(name));
        let own = renamed(spelling);
        let casts = named(signature).map(|(parameter, name)| match parameter {
            Parameter::In(kind) => format!("({})({name})", spelled(kind)),
            Parameter::Out(kind) => format!("({} *)({name})", spelled(kind)),
            _ => name.into(),
        });
        let call = format!("::{own}({})", listed(casts));
        let builtin = |suffix| forwarded(&format!("__builtin_{spelling}{suffix}"), signature);
        if name.class == Class::Standard {
            let long = |kind| if kind == Kind::F64 { "long double".into() } else { spelled(kind) };
            let head = head(&own, signature, "", long);
            self.functions += &format!("IMF_DROP_IN_LONG({head}, {call}, {})\n", builtin("l"));
            self.functions.extend(promoting(&own, signature));
        }
        self.functions += &format!("namespace std {{ using ::{own}; }}\n");
        // `cuda::std` calls the compiler's built-ins.
        self.macros += &format!("#define {} {call}\n", builtin(""));
    }
}

fn renamed(spelling: &str) -> String {
    format!("{PREFIX}{spelling}")
}

fn spelled(kind: Kind) -> String {
    match kind {
        Kind::F16 => "__half".into(),
        Kind::BF16 => "__nv_bfloat16".into(),
        _ => c_type(kind).into(),
    }
}

fn is_narrow(signature: &Signature) -> bool {
    mentions(signature, Kind::F16) || mentions(signature, Kind::BF16)
}

fn c_signature(name: &Name) -> &'static Signature {
    signature_of(&name.targets[name.targets.len() - 1])
}

/// Calls imf's `target`, or what does not compile if the library lacks it.
fn call(target: &str, library: Library) -> String {
    let signature = signature_of(target);
    let returns = signature.returns.map_or("void".into(), spelled);
    if !library.has(target) {
        let unused = listed(named(signature).map(|(_, name)| format!("(void){name}")));
        return format!(
            "({unused}, imf_lacks_{target}(), imf::detail::exactly<{returns}>::type())"
        );
    }
    let prefix = if is_narrow(signature) { "imf::" } else { imf_abi::PREFIX };
    let call = forwarded(&[prefix, target].concat(), signature);
    // For a NaN these give 0, as Intel's do, and CUDA's set the top bit.
    if target.starts_with("half2ll") || target.starts_with("half2ull") {
        return format!(
            "(imf::detail::bits(a) & 0x7fff) > 0x7c00 ? ({returns})(1ull << 63) : {call}"
        );
    }
    call
}

/// The overload for integers and mixed types, which C++ converts to a common one.
fn promoting(name: &str, signature: &Signature) -> Option<String> {
    if signature.parameters.contains(&Parameter::Out(Kind::F64)) {
        return None;
    }
    let (mut types, mut parameters, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for (parameter, name) in named(signature) {
        if parameter == Parameter::In(Kind::F64) {
            let own = name.to_ascii_uppercase();
            types.push(own);
            parameters.push(format!("{own} {name}"));
            arguments.push(format!("Real({name})"));
        } else {
            parameters.push(declared(parameter, name, ""));
            arguments.push(name.into());
        }
    }
    let classes = listed(types.iter().map(|own| format!("class {own}")));
    let sum = Vec::from_iter(types.iter().map(|own| format!("imf::detail::real<{own}>()")));
    let returns = signature.returns.filter(|&kind| kind != Kind::F64).map_or("Real", c_type);
    Some(format!(
        "template <{classes}, class Real = decltype({})>\n\
         IMF_DROP_IN_CONSTEXPR {returns} {name}({}) {{ return {name}({}); }}\n",
        sum.join(" + "),
        parameters.join(", "),
        arguments.join(", ")
    ))
}

/// The new name as a reference to the C function.
fn alias(name: &Name) -> String {
    let head = head(&format!("(&{})", renamed(&name.spelling)), c_signature(name), "", spelled);
    format!("IMF_DROP_IN_ALIAS {head} = {};\n", name.spelling)
}
