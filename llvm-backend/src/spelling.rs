//! How LLVM spells types, constants and the C ABI.

use imf_ir::{Space, Type};

use crate::Flavour;

impl Flavour {
    pub(crate) fn ty(self, ty: Type) -> String {
        match ty {
            Type::F16 if self.facts().has_half => "half".into(),
            Type::F32 => "float".into(),
            Type::F64 => "double".into(),
            Type::Pointer(space, element) => {
                let space = match space {
                    Space::Global => " addrspace(1)",
                    Space::Local => " addrspace(3)",
                    Space::Generic => self.facts().generic_space,
                    Space::Private => "",
                };
                format!("{}{space}*", self.ty(element.into()))
            }
            _ => format!("i{}", ty.bits()),
        }
    }

    /// A float is given by its bits, which keeps a NaN as it is in every version of LLVM.
    pub(crate) fn literal(self, ty: Type, bits: u64) -> String {
        let (name, unused) = (self.ty(ty), 64 - ty.bits());
        let signed = (bits << unused) as i64 >> unused;
        match ty {
            Type::Bool => (bits != 0).to_string(),
            _ if name.starts_with('i') => signed.to_string(),
            _ => format!("bitcast (i{} {signed} to {name})", ty.bits()),
        }
    }

    /// `convention result @name(arguments)`, as in a definition, a declaration or a call.
    pub(crate) fn signature(
        self,
        name: &str,
        result: Option<Type>,
        arguments: impl IntoIterator<Item = (Type, String)>,
    ) -> String {
        let convention = self.facts().convention.map(|name| format!("{name} ")).unwrap_or_default();
        let result =
            result.map_or("void".into(), |ty| self.extension(ty).to_owned() + &self.ty(ty));
        let arguments = arguments.into_iter().map(|(ty, value)| {
            format!("{} {}{value}", self.ty(ty), self.extension(ty)).trim_end().to_owned()
        });
        format!("{convention}{result} @{name}({})", Vec::from_iter(arguments).join(", "))
    }

    /// The C ABI extends narrow integers.
    fn extension(self, ty: Type) -> &'static str {
        match ty {
            Type::S8 | Type::S16 => "signext ",
            Type::F16 if self.facts().has_half => "",
            _ if ty.bits() < 32 => "zeroext ",
            _ => "",
        }
    }
}
