//! Overloads that send the complex types of C++ libraries to imf.
//!
//! They are declared before a library's header, so that its own templates call them too, and win
//! over those by being more special. Each is a template only so that its type may be incomplete.

use imf_abi::Kind::{self, F32, F64, I32};
use imf_abi::Number::{self, Complex, Real};
use imf_abi::Symbol;
use minijinja::context;

use super::super::spelling::listed;
use crate::template::render;

/// Whose `complex`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namespace {
    /// libstdc++'s.
    Std,
    /// libcu++'s.
    CudaStd,
    /// Thrust's.
    Thrust,
}

/// A C++ expression that calls the function with these arguments.
pub type Call<'a> = &'a dyn Fn(&Symbol, &str) -> String;

/// The functions that the overloads call.
pub fn symbols() -> impl Iterator<Item = &'static Symbol> {
    imf_abi::symbols().iter().filter(|symbol| symbol.is_complex())
}

impl Namespace {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Std, Self::CudaStd, Self::Thrust];

    /// The header that programs include.
    pub fn header(self) -> &'static str {
        match self {
            Self::Std => "complex",
            Self::CudaStd => "cuda/std/complex",
            Self::Thrust => "thrust/complex.h",
        }
    }

    /// Its overloads, for the start of a header. Of several such texts, the first counts.
    pub fn overloads(self, call: Call) -> String {
        let mut text = String::new();
        for symbol in symbols() {
            for (name, operands) in self.forms(symbol) {
                text += &Overload { namespace: self, symbol, name, operands }.text(call);
            }
        }
        let name = ["STD", "CUDA_STD", "THRUST"][self as usize];
        render(include_str!("complex.h.in"), context! { name, overloads => text })
    }

    /// The names and operands for which the library would not come to `symbol` by itself.
    fn forms(self, symbol: &Symbol) -> Vec<(String, Vec<Number>)> {
        let format = symbol.format.expect("it has one");
        let (own, other) = (Complex(format), Complex(if format == F32 { F64 } else { F32 }));
        let named = |name: &str, pairs: &[[Number; 2]]| {
            Vec::from_iter(pairs.iter().map(|pair| (name.to_owned(), pair.to_vec())))
        };
        let mut pairs = vec![[own, own]];
        if format == F64 && self == Self::Thrust {
            pairs.extend([[own, other], [other, own]]);
        }
        let operator = match symbol.stem {
            "cmul" => "operator*",
            "cdiv" => "operator/",
            "cpow" => {
                pairs.extend([[own, Real(format)], [Real(format), own], [own, Real(I32)]]);
                if format == F64 && self == Self::Thrust {
                    let mixed = [[own, Real(F32)], [other, Real(F64)]];
                    pairs.extend(mixed.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]));
                    pairs.push([Real(I32), own]);
                }
                return named("pow", &pairs);
            }
            stem => return vec![(stem[1..].into(), vec![own])],
        };
        if self != Self::Std {
            return named(operator, &pairs);
        }
        // libstdc++'s assignments are members, which use the compiler's complex type.
        pairs.extend((symbol.stem == "cdiv").then_some([Real(format), own]));
        let assignments = named(&format!("{operator}="), &[[own, own], [own, other]]);
        [named(operator, &pairs), assignments].concat()
    }
}

struct Overload {
    namespace: Namespace,
    symbol: &'static Symbol,
    name: String,
    operands: Vec<Number>,
}

impl Overload {
    /// Its names are reserved ones, since a program's macros may come first.
    fn text(&self, call: Call) -> String {
        let Self { symbol, name, .. } = self;
        let part = symbol.format.map(Kind::c_type).expect("it has one");
        let assigns = name.ends_with('=');
        let (mut defaults, mut parameters) = (String::new(), Vec::new());
        let (mut values, mut parts) = (Vec::new(), Vec::new());
        for (i, &operand) in self.operands.iter().enumerate() {
            let constant = if assigns && i == 0 { "" } else { "const " };
            defaults += &format!(", class _T{i} = {}", spelled(operand));
            parameters.push(format!("{constant}{} &__a{i}", spelled(operand)));
            let value = format!("static_cast<{constant}_T{i} &>(__a{i})");
            parts.extend(match operand {
                Real(_) => [format!("{part}({value})"), "0".into()],
                Complex(_) => ["real", "imag"].map(|it| format!("{part}({value}.{it}())")),
            });
            values.push(value);
        }

        let (result, parts) = (symbol.values()[0], listed(parts.into_iter()));
        let mut body = match result {
            Real(_) => format!("return {};", call(symbol, &parts)),
            Complex(_) => {
                let target = if assigns { format!("{} = ", values[0]) } else { String::new() };
                let call = call(symbol, &format!("{parts}, &__x, &__y"));
                format!("{part} __x = 0, __y = 0; {call}; return {target}_Rt(__x, __y);")
            }
        };
        if !name.starts_with("operator") {
            // Else it would be this template that a library's explicit specializations replace.
            parameters.push("imf_complex_tag = imf_complex_tag()".into());
        }
        let mut qualifiers = "IMF_COMPLEX";
        if name.starts_with("operator") && self.namespace != Namespace::Thrust {
            let library = match assigns {
                true => format!("{}.{name}({})", values[0], values[1]),
                false => format!("{name}<{part}>({})", values.join(", ")),
            };
            (qualifiers, body) =
                ("IMF_COMPLEX_CONSTEXPR", format!("IMF_COMPLEX_FOLD({library}) {body}"));
        }
        format!(
            "template <int = 0, class _Rt = {}{defaults}>\n{qualifiers} _Rt {}{name}({}) {{ {body} }}\n",
            spelled(result),
            if assigns { "&" } else { "" },
            parameters.join(", ")
        )
    }
}

fn spelled(number: Number) -> String {
    match number {
        Real(kind) => kind.c_type().into(),
        Complex(part) => format!("complex<{}>", part.c_type()),
    }
}
