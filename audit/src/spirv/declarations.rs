//! What a module says of its ids, apart from the code.

use std::collections::{HashMap, HashSet};

use rspirv::spirv::{Decoration, LinkageType, Op};

use super::words::{Id, Instruction, instructions};

/// Intel's type of joint matrices, which Khronos's grammar lacks.
const JOINT_MATRIX: u16 = 6119;

#[derive(Default)]
pub struct Declarations<'a> {
    /// Of functions, strings and sets of instructions.
    pub names: HashMap<Id, &'a str>,
    pub kernels: HashSet<Id>,
    /// Each kernel's execution modes.
    pub modes: HashMap<Id, Vec<Instruction<'a>>>,
    pub exported: HashSet<Id>,
    /// The width of each type that is made of floats.
    pub float_bits: HashMap<Id, u32>,
    /// The first word of each scalar constant.
    pub constants: HashMap<Id, u32>,
    /// Constants of any type.
    pub fixed: HashSet<Id>,
    decorations: HashMap<(Id, u32), u32>,
    /// Each function with a body: its place among those, and its parameters.
    pub defined: HashMap<Id, (usize, Vec<Id>)>,
    pub declared: HashSet<Id>,
    pub extended: HashMap<Id, Instruction<'a>>,
}

impl<'a> Declarations<'a> {
    pub fn of(module: &'a [u8]) -> Self {
        let (mut this, mut head) = (Self::default(), None);
        for it in instructions(module) {
            let id = it.at(0);
            match it.op() {
                Some(Op::Name | Op::String | Op::ExtInstImport) => {
                    this.names.entry(id).or_insert(it.text(1));
                }
                Some(Op::EntryPoint) => {
                    this.kernels.insert(it.at(1));
                    this.names.insert(it.at(1), it.text(2));
                }
                Some(Op::ExecutionMode | Op::ExecutionModeId) => {
                    this.modes.entry(id).or_default().push(it);
                }
                Some(Op::Decorate) => this.decorate(it),
                Some(Op::TypeFloat) => _ = this.float_bits.insert(id, it.at(1)),
                Some(Op::TypeVector | Op::TypeCooperativeMatrixKHR) => this.compose(it),
                None if it.opcode == JOINT_MATRIX => this.compose(it),
                Some(Op::Constant | Op::ConstantNull | Op::ConstantComposite | Op::Undef) => {
                    this.constants.insert(it.at(1), it.at(2));
                    this.fixed.insert(it.at(1));
                }
                Some(Op::ExtInst) => _ = this.extended.insert(it.at(1), it),
                Some(Op::Function) => {
                    this.declared.insert(it.at(1));
                    head = Some((it.at(1), Vec::new()));
                }
                Some(Op::FunctionParameter) => head.iter_mut().for_each(|h| h.1.push(it.at(1))),
                Some(Op::Label) => {
                    if let Some((id, parameters)) = head.take() {
                        let place = this.defined.len();
                        this.defined.entry(id).or_insert((place, parameters));
                    }
                }
                _ => {}
            }
        }
        this
    }

    fn compose(&mut self, ty: Instruction) {
        self.float_bits.extend(self.float_bits.get(&ty.at(1)).map(|&bits| (ty.at(0), bits)));
    }

    fn decorate(&mut self, it: Instruction<'a>) {
        self.decorations.insert((it.at(0), it.at(1)), it.at(2));
        if it.at(1) == Decoration::LinkageAttributes as u32 {
            self.names.insert(it.at(0), it.text(2));
            if it.from(2).last() != Some(LinkageType::Import as u32) {
                self.exported.insert(it.at(0));
            }
        }
    }

    /// If `id` has the decoration, its operand.
    pub fn decoration(&self, id: Id, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&(id, decoration as u32)).copied()
    }

    pub fn name(&self, id: Id) -> &'a str {
        self.names.get(&id).copied().unwrap_or("(unnamed)")
    }
}
