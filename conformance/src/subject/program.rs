//! What a driver loads: kernels, and the form of the library that they call.

use imf_abi::{Kind, Parameter};
use imf_c_backend::Dialect;
use imf_catalogue::Definition;
use imf_ir::{Function, Linkage, Plain, Target, Type, Validated};
use imf_package::{Pointers, library, spirv_libraries, validated};
use imf_ptx_backend::Ptx;
use imf_runtime::Unit;
use imf_spirv_backend::Spirv;

use super::{Form, Language, Library, Loading, Tamper};
use crate::Error;
use crate::kernels::Callee;
use crate::vendor::{self, IntelLibrary};

const LOWERED: &str = "the module was lowered for this backend";

/// How kernels meet the library on CUDA. OpenCL's compilers always inline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Joining {
    /// By the driver's linker, through real calls.
    Linked,
    /// In one module, as a vendor's functions are.
    Inlined,
}

/// Kernels and what they call.
pub(crate) struct Program<'a> {
    pub form: Form,
    pub kernels: &'a [Function],
    pub callees: &'a [Callee],
    pub tamper: Option<Tamper>,
    /// What [`Form::Library`] stands for.
    pub library: Option<&'a Library>,
}

impl Program<'_> {
    pub fn units(&self, joining: Joining) -> Result<Vec<Unit>, Error> {
        let mut definitions = Vec::from_iter(self.callees.iter().map(|callee| callee.definition));
        definitions.sort_by_key(|definition| &definition.symbol.name);
        definitions.dedup_by_key(|definition| &definition.symbol.name);
        let is_called = matches!(self.form, Form::Library(_)) && !definitions.is_empty();
        let given = self.library.filter(|_| is_called).map(|library| &library.unit);
        Ok(match self.form.language().expect("the evaluator loads no program") {
            _ if self.form == Form::Intel => {
                let names = Vec::from_iter(self.callees.iter().map(|callee| callee.name.as_str()));
                [vec![self.caller_unit(Language::Spirv)], IntelLibrary::get()?.units(&names)]
                    .concat()
            }
            Language::Spirv => self.spirv(&definitions, given),
            Language::OpenClC => vec![Unit::OpenClC(self.opencl_c(&definitions, given))],
            Language::Ptx(ptx) => self.ptx(&definitions, given, ptx, joining)?,
            Language::HostC => {
                let vendors = || Unit::HostC(vendor::c_source(&definitions));
                let library = given.cloned().or_else(|| self.form.is_vendors().then(vendors));
                [self.caller_unit(Language::HostC)].into_iter().chain(library).collect()
            }
            Language::Llvm(_) => unreachable!("no device takes LLVM IR"),
        })
    }

    fn tampered(&self, module: Validated) -> Validated {
        match self.tamper {
            Some(tamper) => validated(module.functions.iter().map(tamper)),
            None => module,
        }
    }

    fn caller(&self, target: &dyn Target) -> Validated {
        let kernels = self.kernels.iter().map(|kernel| imf_lower::lower(kernel, target));
        self.tampered(validated(self.callees.iter().map(Callee::import).chain(kernels)))
    }

    fn caller_unit(&self, language: Language) -> Unit {
        Loading::of(language).unit(&self.caller(&*language.target().lowering))
    }

    fn spirv(&self, definitions: &[&Definition], given: Option<&Unit>) -> Vec<Unit> {
        let mut units = vec![self.caller_unit(Language::Spirv)];
        match given {
            Some(given) => units.push(given.clone()),
            None => {
                let parts = spirv_libraries(definitions).into_iter();
                let parts = parts.filter(|part| !part.functions.is_empty());
                units.extend(
                    parts.map(|part| Loading::of(Language::Spirv).unit(&self.tampered(part))),
                );
            }
        }
        units
    }

    /// One source, as when a user's kernel includes `imf.cl`.
    fn opencl_c(&self, definitions: &[&Definition], given: Option<&Unit>) -> String {
        let adapted =
            |source: String| source + &String::from_iter(self.callees.iter().map(adapter));
        let library = match given {
            Some(Unit::OpenClC(source)) => adapted(format!("{source}\n")),
            _ if self.form.is_vendors() => adapted(vendor::opencl_source(definitions)),
            _ if self.tamper.is_none() => adapted(imf_package::opencl_source(definitions)),
            _ => {
                let body = |Callee { definition, name, space }: &Callee| {
                    imf_lower::lower(&definition.exported(name, *space), &Dialect::OpenCl)
                };
                let module = self.tampered(validated(self.callees.iter().map(body)));
                Language::OpenClC.text(&module)
            }
        };
        let caller = self.caller(&Dialect::OpenCl);
        let kernels = caller.functions.iter().filter(|it| it.linkage == Linkage::Kernel);
        let kernels =
            kernels.map(|it| imf_c_backend::function(it, Dialect::OpenCl).expect(LOWERED));
        let prelude = imf_c_backend::prelude(Dialect::OpenCl);
        format!("#define IMF_STATIC\n{library}{prelude}{}", String::from_iter(kernels))
    }

    fn ptx(
        &self,
        definitions: &[&Definition],
        given: Option<&Unit>,
        ptx: Ptx,
        joining: Joining,
    ) -> Result<Vec<Unit>, Error> {
        let text = |module: &Validated| Language::Ptx(ptx).text(module);
        let lowered_for = |target: &dyn Target| {
            let module = library(definitions, target, Pointers::Generic);
            let functions = module.functions.iter().map(|it| imf_lower::lower(it, &ptx));
            text(&self.tampered(validated(functions)))
        };
        let library = match (given, self.form) {
            (Some(Unit::Ptx(text)), _) => text.clone(),
            (_, Form::Vendors(_)) => {
                imf_runtime::compile_cuda(&vendor::cuda_source(definitions), ptx.sm)?
            }
            (_, Form::SpirvAsPtx(_)) => lowered_for(&Spirv),
            (_, Form::PlainAsPtx(_)) => lowered_for(&Plain),
            _ => text(&self.tampered(imf_package::ptx_library(definitions, ptx))),
        };
        Ok(match joining {
            Joining::Linked => vec![Unit::Ptx(text(&self.caller(&ptx))), Unit::Ptx(library)],
            Joining::Inlined => {
                let joined = imf_ptx_backend::append(&library, &self.caller(&ptx), ptx);
                vec![Unit::Ptx(joined.map_err(|error| Error::Unusable(error.to_string()))?)]
            }
        })
    }
}

/// A macro that lets a kernel call a function of OpenCL C's own types. Kernels hold an f16 as its
/// bits, and a string or a `bool` as unsigned bytes.
fn adapter(Callee { definition, name, space }: &Callee) -> String {
    let signature = &definition.symbol.signature;
    let pointer = |element: &str| {
        let bytes = Type::Pointer(*space, Type::U8.element().expect("memory holds bytes"));
        imf_c_backend::c_type(bytes, Dialect::OpenCl).replace("unsigned char", element)
    };
    let names = Vec::from_iter((0..signature.parameters.len()).map(|i| format!("a{i}")));
    let argument = |(parameter, name): (&Parameter, &String)| match parameter {
        Parameter::In(Kind::F16) => format!("as_half((ushort){name})"),
        Parameter::Out(Kind::F16) | Parameter::Array(Kind::F16) => {
            format!("({}){name}", pointer("half"))
        }
        Parameter::Out(Kind::Bool) => format!("({}){name}", pointer("bool")),
        Parameter::Tag => format!("({}){name}", pointer("char")),
        _ => name.clone(),
    };
    let arguments = Vec::from_iter(signature.parameters.iter().zip(&names).map(argument));
    let result = if signature.returns == Some(Kind::F16) { "as_ushort" } else { "" };
    if arguments == names && result.is_empty() {
        return String::new();
    }
    let definition = format!(
        "#define {name}({}) {result}({name}({}))\n",
        names.join(", "),
        arguments.join(", ")
    );
    let of_bytes = [Parameter::Tag, Parameter::Out(Kind::Bool)];
    match signature.parameters.iter().any(|parameter| of_bytes.contains(parameter)) {
        true => definition,
        false => {
            format!("#if defined(cl_khr_fp16) && !defined(IMF_F16_AS_BITS)\n{definition}#endif\n")
        }
    }
}
