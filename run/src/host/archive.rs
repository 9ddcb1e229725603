//! The host's math as a static library, with one function of `imf.c` in each member.

use imf_abi::{Kind, PREFIX, Parameter, Spelling};
use imf_catalogue::Definition;
use imf_package::template::render;
use imf_package::{File, declarations, host_source};
use minijinja::context;
use rayon::prelude::*;

use super::functions::{self, c_names};
use super::{additions, complex, sycl};
use crate::fast_math::NO_FUSING;
use crate::library::{c_compiler, compile, run_in_scratch};
use crate::{Error, Library};

/// Where a zero from a first argument other than zero is an underflow.
const CAN_VANISH: [&str; 8] = ["exp", "exp2", "exp10", "pow", "erfc", "tgamma", "atan2", "jn"];

/// The archive serves every C library of this processor, so it asks for no extra of this one.
const FLAGS: &str = "-std=c11 -O2 -fPIC -w -fno-fast-math -fno-math-errno -fno-stack-protector \
    -U_FORTIFY_SOURCE -I. -c member.c";

pub(super) fn build(library: &Library) -> Result<Vec<u8>, Error> {
    c_compiler()?;
    let header = declarations(&[]);
    let flags = Vec::from_iter(FLAGS.split_whitespace().chain([NO_FUSING]));
    let member = |definition: &Definition| {
        let source = if definition.symbol.is_complex() { complex::member } else { source };
        let sources = [
            File::new("imf.h", header.as_str()),
            File::new("imf.c", host_source(&[definition])),
            File::new("member.c", include_str!("member_head.c").to_owned() + &source(definition)),
        ];
        Ok(File::new(&format!("{}.o", definition.symbol.name), compile(&sources, &flags)?))
    };
    let mut definitions = library.definitions();
    definitions.retain(|definition| {
        functions::all().chain(complex::symbols()).any(|it| it.name == definition.symbol.name)
    });
    let members: Vec<File> =
        definitions.into_par_iter().map(member).collect::<Result<_, Error>>()?;
    let names = members.iter().filter_map(|member| member.path.to_str());
    run_in_scratch(
        "ar".as_ref(),
        &members,
        &Vec::from_iter(["rcsD", "output"].into_iter().chain(names)),
    )
}

fn source(definition: &Definition) -> String {
    let (symbol, signature) = (definition.symbol, &definition.symbol.signature);
    let names_of = |wanted: fn(Parameter) -> bool| {
        Vec::from_iter(signature.named().filter(|it| wanted(it.0)).map(|it| it.1))
    };
    let floats = names_of(|it| matches!(it, Parameter::In(Kind::F32 | Kind::F64)));
    let stored = names_of(|it| matches!(it, Parameter::Out(_)));
    let is_lgamma = symbol.stem == "lgamma";
    let names = c_names(symbol);
    let in_c = names.iter().filter(|_| !is_lgamma).cloned().chain(additions::name(symbol));
    let aliases = Vec::from_iter(in_c.chain(sycl::names(symbol)));
    let values = context! {
        head => Spelling::new(Kind::c_type, "").prototype("checked", signature),
        call => format!("{PREFIX}{}({})", symbol.name, names_of(|_| true).join(", ")),
        returns => signature.returns.is_some(),
        real => symbol.format.map(Kind::c_type),
        result => signature.returns.map_or_else(|| format!("*{}", stored[0]), |_| "result".into()),
        first => floats.first(),
        second => floats.last(),
        sets_errno => !functions::WITH_A_CHOICE.contains(&symbol.stem),
        can_vanish => CAN_VANISH.contains(&symbol.stem),
        name => names.first(),
        old_name => names.last(),
        stem => symbol.stem,
        sycl_with_pointer => sycl::name_with_pointer(symbol),
        aliases,
    };
    render(include_str!("member.c.in"), values)
}
