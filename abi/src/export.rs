//! The names under which a function is exported.

use crate::Symbol;

/// What the name of every function starts with.
pub const PREFIX: &str = "__imf_";

/// What the name of a twin starts with.
pub const TWIN_PREFIX: &str = "__devicelib_imf_";

/// What every name of NVIDIA's libdevice starts with.
pub const LIBDEVICE_PREFIX: &str = "__nv_";

/// Where the pointers of an export point, on targets whose pointer types say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressSpace {
    /// Anywhere. Intel's names take these.
    Generic,
    /// A work-item's variables.
    Private,
    /// A work-group's memory.
    Local,
    /// Device memory.
    Global,
}

/// Why a name exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The function's own name.
    Primary,
    /// Intel's second name for it.
    Twin,
    /// Another name for it, or that name's twin.
    Alias,
    /// The same with pointers into one address space, since not every OpenCL driver has generic
    /// pointers. `imf.h` picks these by itself.
    AddressSpace,
    /// The name of NVIDIA's libdevice for it, which takes and gives an f16 as its bits.
    Libdevice,
}

/// One name that a linker sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The whole name.
    pub name: String,
    /// Why it exists.
    pub role: Role,
    /// Where its pointers point.
    pub pointers: AddressSpace,
}

impl Export {
    fn primary(name: &str) -> Self {
        Self {
            name: format!("{PREFIX}{name}"),
            role: Role::Primary,
            pointers: AddressSpace::Generic,
        }
    }

    fn in_space(name: &str, pointers: AddressSpace) -> Self {
        let name = format!("{PREFIX}{name}_{}", format!("{pointers:?}").to_lowercase());
        Self { name, role: Role::AddressSpace, pointers }
    }
}

impl Symbol {
    /// `__imf_<name>`.
    pub fn primary_name(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    /// The names that every shipped form has, the primary one first.
    pub fn exports(&self) -> Vec<Export> {
        let generic = |name, role| Export { name, role, pointers: AddressSpace::Generic };
        let mut exports = vec![Export::primary(&self.name)];
        if self.has_twin {
            exports.push(generic(format!("{TWIN_PREFIX}{}", self.name), Role::Twin));
        }
        for alias in &self.aliases {
            let prefixes = [PREFIX, TWIN_PREFIX].into_iter().take(1 + usize::from(alias.has_twin));
            exports.extend(prefixes.map(|p| generic(format!("{p}{}", alias.name), Role::Alias)));
        }
        exports.extend(self.spaces.iter().map(|&it| Export::in_space(&self.name, it)));
        exports
    }

    /// Its `__nv_*` names. nvcc defines those itself, so only some forms have them.
    pub fn libdevice_exports(&self) -> Vec<Export> {
        let (role, pointers) = (Role::Libdevice, AddressSpace::Generic);
        let names = self.elsewhere.libdevice.iter().map(|name| format!("{LIBDEVICE_PREFIX}{name}"));
        names.map(|name| Export { name, role, pointers }).collect()
    }

    /// Every name that some form has, the primary one first.
    pub fn all_exports(&self) -> Vec<Export> {
        [self.exports(), self.libdevice_exports()].concat()
    }
}
