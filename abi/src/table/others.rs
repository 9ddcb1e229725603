//! What a row says of other libraries. Names are templates of [`spelt`].

use super::row::{Row, spelt};
use crate::{Kind, OpenCl, Symbol};

impl Row {
    /// C++ has it in `<cmath>`; so have C, CUDA, libdevice and OpenCL under the same name.
    pub fn standard(self) -> Self {
        self.in_cmath().in_c().in_cuda().in_opencl()
    }

    pub fn in_cmath(self) -> Self {
        self.if_wide(|symbol| symbol.elsewhere.is_in_cmath = true)
    }

    pub fn in_c(self) -> Self {
        self.c("$name")
    }

    /// CUDA and libdevice have it under imf's name.
    pub fn in_cuda(self) -> Self {
        self.in_cuda_as("$name")
    }

    pub fn in_cuda_as(self, name: &str) -> Self {
        self.cuda(name).libdevice(name)
    }

    /// CUDA has it under imf's name after `__`, and libdevice under imf's name.
    pub fn intrinsic(self) -> Self {
        self.cuda("__$name").libdevice("$name")
    }

    pub fn in_opencl(self) -> Self {
        self.opencl("$stem")
    }

    pub fn in_mlir(self) -> Self {
        self.each(|symbol| symbol.elsewhere.mlir.push(symbol.stem))
    }

    pub fn c(self, name: &str) -> Self {
        self.if_wide(|symbol| symbol.elsewhere.c = Some(spelt(name, symbol)))
    }

    pub fn cuda(self, callee: &str) -> Self {
        self.if_wide(|symbol| symbol.elsewhere.cuda = Some(spelt(callee, symbol)))
    }

    /// CUDA's function of `__half` and `__nv_bfloat16`.
    pub fn cuda_narrow(self, callee: &str) -> Self {
        let name = |symbol: &mut Symbol| symbol.elsewhere.cuda = Some(spelt(callee, symbol));
        self.only(Symbol::is_narrow, |row| row.each(name))
    }

    /// Adds a name; a function may have several.
    pub fn libdevice(self, name: &str) -> Self {
        self.if_wide(|symbol| symbol.elsewhere.libdevice.push(spelt(name, symbol)))
    }

    pub fn opencl(self, builtin: &str) -> Self {
        self.unless_bf16(|symbol| OpenCl::Builtin(spelt(builtin, symbol)))
    }

    pub fn opencl_expression(self, expression: &'static str) -> Self {
        self.unless_bf16(|_| OpenCl::Expression(expression))
    }

    pub fn mlir(self, operation: &'static str) -> Self {
        self.each(|symbol| symbol.elsewhere.mlir.push(operation))
    }

    /// C and libdevice have no 16-bit math, and CUDA names it apart.
    fn if_wide(self, change: impl Fn(&mut Symbol)) -> Self {
        self.only(|symbol| !symbol.is_narrow(), |row| row.each(&change))
    }

    /// OpenCL has no bf16.
    fn unless_bf16(self, form: impl Fn(&Symbol) -> OpenCl) -> Self {
        self.each(|it| it.elsewhere.opencl = (it.format != Some(Kind::BF16)).then(|| form(it)))
    }
}
