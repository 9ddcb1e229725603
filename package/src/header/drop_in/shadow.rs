//! Headers that stand before CUDA's own, for the math that those hold and no library reaches.
//!
//! Only a program that includes one of them pays for it.

use imf_abi::{Kind, PREFIX, Symbol};
use imf_catalogue::Definition;
use imf_ir::Space;
use minijinja::context;

use super::super::cuda::by_architecture;
use super::complex::Namespace;
use super::cuda_names::{self, Class, Name};
use super::{Library, advice_as_name, known, unless_fast};
use crate::File;
use crate::template::render;

const FOLDER: &str = "include/imf/nvcc";

/// A header's macro against a second inclusion, and the type whose math it has.
#[derive(Clone, Copy)]
struct Math {
    guard: &'static str,
    kind: Kind,
    /// As in `__half_as_ushort`.
    word: &'static str,
    ty: &'static str,
}

const F16: Math = Math { guard: "__CUDA_FP16_H__", kind: Kind::F16, word: "half", ty: "__half" };
const BF16: Math =
    Math { guard: "__CUDA_BF16_H__", kind: Kind::BF16, word: "bfloat16", ty: "__nv_bfloat16" };

/// Each header, the one that it includes in quotes, and its math.
const HEADERS: [(&str, Option<&str>, Option<Math>); 5] = [
    ("cuda_fp16.h", None, Some(F16)),
    ("cuda_bf16.h", Some("cuda_fp16.h"), Some(BF16)),
    ("cuda_fp8.h", Some("cuda_bf16.h"), None),
    ("cuda_fp6.h", Some("cuda_bf16.h"), None),
    ("cuda_fp4.h", Some("cuda_bf16.h"), None),
];

/// The headers of `include/imf/nvcc`.
pub fn files(definitions: &[&Definition]) -> Vec<File> {
    let complex = Namespace::ALL.map(|namespace| of_complex(namespace, definitions));
    of_narrow(definitions).into_iter().chain(complex).collect()
}

/// What gives the 16-bit floats IEEE's product and quotient before the drop-in header, where no
/// folder can stand before CUDA's.
pub fn narrow_operators() -> String {
    let types = HEADERS.into_iter().filter_map(|(header, _, math)| {
        math.map(|it| context! { guard => it.guard, operators => it.operators("include", header) })
    });
    render(include_str!("nvrtc_operators.h.in"), context! { types => Vec::from_iter(types) })
}

/// It takes the bodies from the family's header, in the folder above.
fn of_complex(namespace: Namespace, definitions: &[&Definition]) -> File {
    let call = |symbol: &Symbol, arguments: &str| match Library(definitions).has(&symbol.name) {
        true => format!("{PREFIX}{}({arguments})", symbol.name),
        false => {
            format!("[] {{ asm volatile(\"{};\"); return 0.f; }}()", advice_as_name(&symbol.name))
        }
    };
    let header = namespace.header();
    let has_family = definitions.iter().any(|it| it.symbol.is_complex());
    let values = context! {
        header,
        is_std => namespace == Namespace::Std,
        bodies => has_family.then(|| "../".repeat(header.split('/').count()) + "complex.cuh"),
        overloads => namespace.overloads(&call),
    };
    File::new(&format!("{FOLDER}/{header}"), render(include_str!("complex_shadow.h.in"), values))
}

fn of_narrow(definitions: &[&Definition]) -> [File; 5] {
    let mut names = cuda_names::all();
    names.retain(|name| name.class == Class::Narrow);
    let each = |text: &dyn Fn(&Name) -> String| -> String {
        let guarded = |name: &Name| match name.is_approximate() {
            true => unless_fast(&text(name)),
            false => text(name),
        };
        names.iter().map(guarded).collect()
    };
    let renamed =
        each(&|name| both(name).map(|it| format!("#define {it} imf_cuda_{it}\n")).concat());
    let restored = each(&|name| both(name).map(|it| format!("#undef {it}\n")).concat());
    HEADERS.map(|(header, sibling, math)| {
        let own = math.map_or(context! { guard => false }, |math| {
            let functions = each(&|name| math.functions(name, definitions));
            let operators = math.operators("include_next", header);
            context! { guard => math.guard, renamed, restored, operators, functions }
        });
        let values = context! { header, sibling, ..own };
        File::new(&format!("{FOLDER}/{header}"), render(include_str!("shadow.h.in"), values))
    })
}

/// The names for one value and for a pair.
fn both(name: &Name) -> [String; 2] {
    [name.spelling.clone(), name.spelling.replacen('h', "h2", 1)]
}

impl Math {
    /// Includes `header`, and gives its type IEEE's product and quotient.
    fn operators(&self, include: &str, header: &str) -> String {
        let Self { word, ty, .. } = self;
        render(include_str!("operators.h.in"), context! { word, ty, include, header })
    }

    fn functions(&self, name: &Name, definitions: &[&Definition]) -> String {
        let (Self { word, ty, .. }, [one, pair]) = (self, both(name));
        let target = &name.targets[usize::from(self.kind == Kind::BF16)];
        let on_bits = |code: String| {
            format!(
                "  unsigned short a = __{word}_as_ushort(x), r0;\n{code}  \
                 return __ushort_as_{word}(r0);\n"
            )
        };
        let body = match definitions.iter().find(|it| it.symbol.name == *target) {
            Some(held) => on_bits(by_architecture(&held.by_value(Space::Generic), &["a"])),
            None if known(target).is_some() => {
                let advice = advice_as_name(target);
                on_bits(format!("  asm volatile(\"{advice};\" : \"=h\"(r0) : \"h\"(a));\n"))
            }
            // The one that imf lacks is the reciprocal of a bf16.
            None => format!("  return __hdiv(__float2{word}(1.f), x);\n"),
        };
        let lanes = match definitions.iter().find(|it| it.symbol.name == format!("{target}x2")) {
            Some(held) => format!(
                "  unsigned a = __{word}_as_ushort(x.x) | (unsigned)__{word}_as_ushort(x.y) << 16, r0;\n\
                 {}  return {ty}2(__ushort_as_{word}((unsigned short)r0), \
                 __ushort_as_{word}((unsigned short)(r0 >> 16)));\n",
                by_architecture(&held.by_value(Space::Generic), &["a"])
            ),
            None => format!("  return {ty}2({one}(x.x), {one}(x.y));\n"),
        };
        format!(
            "\nIMF_SHADOW {ty} {one}(const {ty} x) {{\n{body}}}\n\
             IMF_SHADOW {ty}2 {pair}(const {ty}2 x) {{\n{lanes}}}\n"
        )
    }
}
