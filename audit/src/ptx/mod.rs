//! The hazards of PTX.

mod instruction;
mod parse;
mod patterns;
mod tokens;

use std::collections::HashMap;

use imf_abi::{Mark, PREFIX, PROBE, Reach};
use memchr::memmem;
use parse::{Body, Instruction, Text};
use tokens::Tokens;

use crate::find::until_zero;
use crate::function::{Call, Callee, Function, Role, Site};
use crate::{CUT_SHORT, Hazard, Parsed, names};

/// Whether `bytes` start as a module does.
pub fn is_start(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]);
    let mut tokens = Tokens::new(&text);
    tokens.eat(".version") && tokens.next().is_some_and(|it| it.parse::<f32>().is_ok()) && {
        tokens.eat(".target")
    }
}

pub fn first_kernel(bytes: &[u8]) -> Option<String> {
    let rest = &bytes[memmem::find(bytes, b".entry")?..];
    let text = String::from_utf8_lossy(&rest[..rest.len().min(1 << 16)]);
    Tokens::new(&text).nth(1).map(String::from)
}

/// Whether it has a function that is not imf's.
pub fn has_users_functions(bytes: &[u8]) -> bool {
    memmem::find_iter(bytes, b".func").any(|start| {
        let head = bytes[start..].split(|byte| b";{".contains(byte)).next().unwrap_or_default();
        memmem::find(head, PREFIX.as_bytes()).is_none()
    })
}

/// `options` are those of ptxas. `marks` are the module's.
pub fn functions(bytes: &[u8], options: Option<&str>, marks: &[Mark]) -> Parsed<Vec<Function>> {
    let code = until_zero(bytes);
    let is_whole = is_start(code) && bytes[code.len()..].iter().all(|&byte| byte == 0);
    let code = String::from_utf8_lossy(code);
    let mut text = Text::parse(&code).filter(|_| is_whole).ok_or(CUT_SHORT)?;
    let is_probe = |body: &mut Body| body.symbol.contains(PROBE) && body.role != Role::Kernel;
    let probe = Vec::from_iter(text.bodies.extract_if(.., is_probe)).pop();

    let forbids = |it: &str| it.contains("-fmad false") || it.contains("-fmad=false");
    let assembler_fuses = !options.is_some_and(forbids);
    let compiler_fused = match (probe, options) {
        (Some(probe), _) => probe.instructions.iter().any(|it| it.is_fma() || it.may_be_fused()),
        (None, Some(_)) => assembler_fuses,
        (None, None) => !shows_strictness(&text),
    };
    let mut places: HashMap<_, _> = text.bodies.iter().map(|body| body.symbol).zip(0..).collect();
    for (alias, symbol) in &text.aliases {
        places.extend(places.get(symbol).map(|&place| (*alias, place)));
    }
    let has_vendor = is_beside_libdevice(&code, marks);
    let is_for_hopper = code.contains(".target sm_90");
    let reader =
        Reader { text: &text, is_for_hopper, places, assembler_fuses, compiler_fused, has_vendor };
    Ok(text.bodies.iter().map(|body| reader.function(body)).collect())
}

/// Whether a module has imf, but nothing of imf's took the place of libdevice. A header leaves that
/// to each call which passes its macros by. A library's mark is weak, where a header's is static.
fn is_beside_libdevice(code: &str, marks: &[Mark]) -> bool {
    let mut weak = code.lines().filter(|line| line.trim_start().starts_with(".weak"));
    let replaces = |line: &str| Mark::all_in(line.as_bytes()).any(|it| it.reach > Reach::Named);
    marks.iter().any(|it| it.reach == Reach::Named) && !weak.any(replaces)
}

/// Whether the driver or CUDA's runtime supplies a function, which then does no arithmetic.
fn is_drivers(symbol: &str) -> bool {
    let is_api = symbol.strip_prefix("cuda").is_some_and(|it| it.starts_with(char::is_uppercase));
    is_api
        || symbol.starts_with("__cuda")
        || matches!(symbol, "vprintf" | "malloc" | "free" | "__assertfail")
}

/// Whether the compiler wrote sums or products, and named the rounding of each.
fn shows_strictness(text: &Text) -> bool {
    let all = text.bodies.iter().flat_map(patterns::compilers);
    let mut written = all.filter(|it| it.is_sum_or_product()).peekable();
    written.peek().is_some() && written.all(|it| !it.may_be_fused())
}

struct Reader<'a> {
    text: &'a Text<'a>,
    places: HashMap<&'a str, usize>,
    is_for_hopper: bool,
    assembler_fuses: bool,
    /// Whether an `fma` may be what the compiler made of `a * b + c`.
    compiler_fused: bool,
    has_vendor: bool,
}

impl Reader<'_> {
    fn function(&self, body: &Body) -> Function {
        let (mut sites, mut calls) = (Vec::new(), Vec::new());
        let mut note = |hazard, what: &str, instruction: &Instruction| {
            sites.push(Site::new(hazard, what, self.text.source(instruction)));
        };
        for it in &body.instructions {
            let is_defined = self.is_for_hopper && it.is_imfs_product();
            if let Some(hazard) = it.hazard().filter(|_| !is_defined) {
                note(hazard, it.opcode, it);
            }
            if self.compiler_fused && it.is_fma() && !it.is_in_assembly && !it.is_imfs() {
                note(Hazard::Fusing, it.opcode, it);
            }
            if let ("call", &[symbol]) = (it.name(), it.targets()) {
                match self.callee(symbol, it) {
                    Ok(None) => {}
                    Ok(Some(callee)) => calls.push(Call { callee, source: self.text.source(it) }),
                    Err(hazard) => note(hazard, symbol, it),
                }
            }
        }
        for it in patterns::float_updates(body) {
            note(Hazard::FloatAtomic, "a compare-and-swap loop", it);
        }
        if self.assembler_fuses {
            patterns::fusable(body).into_iter().for_each(|it| note(Hazard::Fusing, it.opcode, it));
        }
        if self.has_vendor {
            for (table, it) in patterns::tables(body) {
                note(Hazard::VendorMath, table, it);
            }
            for (what, all) in self.traces_of_vendor(body) {
                all.into_iter().for_each(|it| note(Hazard::VendorMath, what, it));
            }
        }
        Function {
            symbol: body.symbol.into(),
            role: body.role,
            sites,
            calls,
            forbids_fusing: false,
        }
    }

    /// What the operators of C++ do not write, and so is left of an inlined function of CUDA's.
    fn traces_of_vendor<'a>(
        &self,
        body: &'a Body,
    ) -> [(&'static str, Vec<&'a Instruction<'a>>); 3] {
        let fmas = patterns::compilers(body).filter(|it| it.is_fma() && it.is_wide());
        [
            match self.compiler_fused {
                true => ("a polynomial that is not imf's", patterns::polynomials(body)),
                false => ("an fma that is not imf's", fmas.collect()),
            },
            ("a power by repeated squaring", patterns::repeated_squares(body)),
            ("a complex product or quotient", patterns::complex_rules(body)),
        ]
    }

    /// Where to go on, if anywhere; or the hazard of the call itself.
    fn callee(&self, symbol: &str, call: &Instruction) -> Result<Option<Callee>, Hazard> {
        let is_libdevices = |it: &str| it.starts_with("__internal_") && !it.contains("half");
        Ok(Some(match self.places.get(symbol) {
            _ if is_libdevices(symbol) => return Err(Hazard::VendorMath),
            Some(&place) => Callee::Local(place),
            // A register, with a prototype after the arguments.
            None if symbol.starts_with('%') && !call.sources().is_empty() => Callee::Any,
            None if symbol.starts_with("__nv_") => return Err(Hazard::VendorMath),
            None if is_drivers(symbol) => return Ok(None),
            None => match names::of_imf(symbol) {
                Some(Some(hazard)) => return Err(hazard),
                _ => Callee::Imported(symbol.into()),
            },
        }))
    }
}
