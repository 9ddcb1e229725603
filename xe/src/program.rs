//! A compiled program, whose kernels are decoded when first run.

use std::sync::OnceLock;

use imf_runtime::{Error, Unit};

use crate::Fault;
use crate::binary::Binary;
use crate::compiler::Compiler;
use crate::isa::{Code, Machine};
use crate::layout::Layout;
use crate::memory::Block;

struct Kernel {
    layout: Layout,
    bytes: Vec<u8>,
    code: OnceLock<Result<Code, Fault>>,
}

pub(crate) struct Program {
    compiler: Compiler,
    kernels: Vec<Kernel>,
    data: Vec<Block>,
}

impl Program {
    pub fn build(compiler: &Compiler, units: &[Unit]) -> Result<Self, Error> {
        let binary = Binary::read(&compiler.compile(units)?).map_err(|log| Error::Build {
            action: "load the program".into(),
            status: format!("xe:{} refuses it", compiler.gpu),
            log,
        })?;
        let kernel = |(layout, bytes)| Kernel { layout, bytes, code: OnceLock::new() };
        Ok(Self {
            compiler: compiler.clone(),
            kernels: binary.kernels.into_iter().map(kernel).collect(),
            data: binary.data.iter().map(|bytes| Block::new(bytes)).collect(),
        })
    }

    /// Its tables and variables.
    pub fn data(&self) -> &[Block] {
        &self.data
    }

    pub fn kernel(&self, name: &str) -> Result<(&Layout, &Code), Fault> {
        let kernel = self.kernels.iter().find(|kernel| kernel.layout.name == name);
        let kernel = kernel.ok_or("the program has no such kernel")?;
        Ok((&kernel.layout, self.code(kernel).as_ref().map_err(Fault::clone)?))
    }

    /// Decodes every kernel now.
    pub fn decode(&self) {
        for kernel in &self.kernels {
            self.code(kernel);
        }
    }

    fn code<'a>(&self, kernel: &'a Kernel) -> &'a Result<Code, Fault> {
        kernel.code.get_or_init(|| {
            let text = self.compiler.disassemble(&kernel.bytes).map_err(|it| it.to_string())?;
            let Layout { simd, registers, .. } = kernel.layout;
            Ok(Code::decode(&text, Machine { gpu: self.compiler.gpu, simd, registers }))
        })
    }
}
