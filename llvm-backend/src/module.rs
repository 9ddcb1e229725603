//! Whole modules.

use std::iter;

use imf_ir::Linkage;

use crate::builder::{Builder, Globals};
use crate::syntax::keyword::{ADDRSPACECAST, APPENDING, BITCAST, FADD, INTERNAL, PTRTOINT, WEAK};
use crate::syntax::{Datum, Function, Instruction, Operand, Operation, Promise, Signature};
use crate::syntax::{Ty, Value, Variable};
use crate::{Flavour, bitcode, body};

/// The variable that lists what a linker always takes, and an optimiser never drops.
const KEPT: &str = "llvm.used";

/// An LLVM module. It is displayed as text.
pub struct Module {
    pub(crate) flavour: Flavour,
    pub(crate) variables: Vec<Variable>,
    pub(crate) functions: Vec<Function>,
    /// Nodes of metadata, each with its name. The first has none: it makes a branch likely.
    pub(crate) metadata: Vec<(Option<&'static str>, Vec<Datum>)>,
}

impl Module {
    /// `module` has only what `flavour` can express.
    pub(crate) fn new(module: &imf_ir::Module, flavour: Flavour) -> Self {
        let mut globals = Globals::default();
        let own = module.functions.iter().map(|each| function(each, flavour, &mut globals));
        let own = Vec::from_iter(own);
        let number = |value| Datum::Constant(Operand::number(value));
        let weights = [Datum::Text("branch_weights".into()), number(2000), number(1)];
        let version = |name| (Some(name), vec![number(2), number(0)]);
        Self {
            flavour,
            variables: globals.variables.into_values().collect(),
            functions: globals.declarations.into_values().chain(own).collect(),
            metadata: iter::once((None, weights.into()))
                .chain(flavour.facts().versioned.map(version))
                .collect(),
        }
    }

    /// The module as LLVM 7's bitcode, which nvcc and every later LLVM read.
    pub fn bitcode(&self) -> Vec<u8> {
        bitcode::write(self)
    }

    /// Leaves `name` in whatever is compiled with the module, even if that calls none of it.
    pub fn mark(&mut self, name: &str) {
        if self.flavour == Flavour::Spir {
            // The translator makes an `OpSourceExtension` of this, and refuses a kept variable.
            let extensions = Some("opencl.used.extensions");
            return self.metadata.push((extensions, vec![Datum::Text(name.into())]));
        }
        let variable = Variable {
            name: name.into(),
            linkage: WEAK,
            space: 1,
            is_constant: false,
            value: Operand::constant(Ty::Int(8), 0),
            alignment: None,
            section: None,
        };
        self.keep(Value::Cast(ADDRSPACECAST, variable.address().into()));
        self.variables.push(variable);
    }

    /// Likewise leaves a function that adds two floats under the caller's options.
    pub fn probe(&mut self, name: &str) {
        let mut globals = Globals::default();
        let mut code = Builder::new(&mut globals);
        let [a, b] = [Ty::Float, Ty::Float].map(|ty| code.local(ty));
        let sum = code.binary(FADD, &a, &b);
        code.perform(Operation::Return, &[&sum]);
        let head = Function::declaration(name, Signature::plain(sum.ty, [a.ty, b.ty]), None);
        self.keep(Value::Cast(BITCAST, head.address().into()));
        self.functions.push(Function { linkage: Some(INTERNAL), blocks: code.blocks, ..head });
    }

    /// Has `function` mention an external function `name`, to no effect. A linker that takes
    /// `function` must then rename an internal one of that name.
    pub fn reserve(&mut self, name: &str, function: &str) {
        let user = self.functions.iter_mut().find(|each| each.name == function);
        let user = user.expect("the module defines it");
        let reserved = Function::declaration(name, user.signature.clone(), None);
        let locals = user.signature.parameters.len() + user.instructions().count();
        let mention = Instruction {
            result: Some(Operand { ty: Ty::Int(64), value: Value::Local(locals) }),
            operation: Operation::Cast(PTRTOINT),
            operands: vec![reserved.address()],
        };
        user.blocks[0].instructions.insert(0, mention);
        if self.functions.iter().all(|each| each.name != name) {
            self.functions.push(reserved);
        }
    }

    fn keep(&mut self, address: Value) {
        let ty = Ty::Int(8).pointer(0);
        let mut kept = vec![Operand { ty: ty.clone(), value: address }];
        if let Some(place) = self.variables.iter().position(|each| each.name == KEPT) {
            kept.extend_from_slice(self.variables.remove(place).value.parts());
        }
        self.variables.push(Variable {
            name: KEPT.into(),
            linkage: APPENDING,
            space: 0,
            is_constant: false,
            value: Operand::array(ty, kept),
            alignment: None,
            section: Some("llvm.metadata"),
        });
    }
}

/// Adds the tables and declarations that `function` needs to `globals`.
fn function(function: &imf_ir::Function, flavour: Flavour, globals: &mut Globals) -> Function {
    let parameters = function.types_of(&function.parameters);
    let signature = flavour.signature(function.results.first().copied(), &parameters);
    let head = Function::declaration(&function.name, signature, None);
    if function.linkage == Linkage::Import {
        return head;
    }
    Function {
        linkage: (function.linkage == Linkage::Internal).then_some(INTERNAL),
        promise: Some(Promise::Inlined),
        blocks: body::blocks(function, flavour, globals),
        ..head
    }
}
