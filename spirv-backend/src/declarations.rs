//! Types, constants and global variables, each declared when it is first needed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use imf_ir::{Space, Table, Type};
use rspirv::dr::{self, Builder, Operand};
use rspirv::spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, LinkageType, MemoryModel, Op, StorageClass,
    Word,
};

/// A module under construction.
pub struct Writer {
    pub builder: Builder,
    capabilities: BTreeSet<Capability>,
    types: HashMap<Type, Word>,
    constants: HashMap<(Word, u64), Word>,
    tables: HashMap<String, Word>,
    library: Option<Word>,
    built_ins: BTreeMap<BuiltIn, Word>,
}

impl Writer {
    pub fn new() -> Self {
        let mut builder = Builder::new();
        builder.set_version(1, 0);
        builder.memory_model(AddressingModel::Physical64, MemoryModel::OpenCL);
        Self {
            builder,
            capabilities: [Capability::Addresses, Capability::Linkage, Capability::Kernel].into(),
            types: HashMap::new(),
            constants: HashMap::new(),
            tables: HashMap::new(),
            library: None,
            built_ins: BTreeMap::new(),
        }
    }

    pub fn finish(mut self) -> dr::Module {
        if self.capabilities.contains(&Capability::ExpectAssumeKHR) {
            self.builder.extension("SPV_KHR_expect_assume");
        }
        for capability in self.capabilities {
            self.builder.capability(capability);
        }
        self.builder.module()
    }

    /// Integers have no sign in OpenCL's SPIR-V; packed values and bf16 are integers too.
    pub fn ty(&mut self, ty: Type) -> Word {
        if let Some(&id) = self.types.get(&ty) {
            return id;
        }
        let id = match ty {
            Type::Bool => self.builder.type_bool(),
            Type::Int(_) | Type::Packed(_) | Type::BF16 => self.builder.type_int(ty.bits(), 0),
            Type::Float(_) => self.builder.type_float(ty.bits(), None),
            Type::Pointer(space, element) => {
                let element = self.ty(element.into());
                self.pointer(storage_class(space), element)
            }
        };
        self.capabilities.extend(capability(ty));
        self.types.insert(ty, id);
        id
    }

    /// The type of a function's one result, or void.
    pub fn result_type(&mut self, result: Option<Type>) -> Word {
        match result {
            Some(ty) => self.ty(ty),
            None => self.builder.type_void(),
        }
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.builder.type_pointer(None, class, pointee)
    }

    pub fn array(&mut self, element: Type, length: u64) -> Word {
        let (element, length) = (self.ty(element), self.constant(Type::U32, length));
        self.builder.type_array(element, length)
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Word {
        let id = self.ty(ty);
        *self.constants.entry((id, bits)).or_insert_with(|| match ty.bits() {
            1 if bits == 0 => self.builder.constant_false(id),
            1 => self.builder.constant_true(id),
            64 => self.builder.constant_bit64(id, bits),
            _ => self.builder.constant_bit32(id, bits as u32),
        })
    }

    /// The `OpenCL.std` instruction set.
    pub fn library(&mut self) -> Word {
        *self.library.get_or_insert_with(|| self.builder.ext_inst_import("OpenCL.std"))
    }

    /// A `UniformConstant` pointer to the entries.
    pub fn table(&mut self, table: &Table) -> Word {
        if let Some(&id) = self.tables.get(&table.name) {
            return id;
        }
        let array = self.array(table.element, table.entries.len() as u64);
        let entries: Vec<_> =
            table.entries.iter().map(|&bits| self.constant(table.element, bits)).collect();
        let contents = self.builder.constant_composite(array, entries);
        let id = self.read_only(StorageClass::UniformConstant, array, Some(contents));
        self.builder.name(id, &table.name);
        self.tables.insert(table.name.clone(), id);
        id
    }

    pub fn vector(&mut self, element: Type, length: u32) -> Word {
        let element = self.ty(element);
        self.builder.type_vector(element, length)
    }

    pub fn require(&mut self, capability: Capability) {
        self.capabilities.insert(capability);
    }

    /// A pointer to a built-in variable of type `ty`.
    pub fn built_in(&mut self, built_in: BuiltIn, ty: Word) -> Word {
        if let Some(&id) = self.built_ins.get(&built_in) {
            return id;
        }
        let id = self.read_only(StorageClass::Input, ty, None);
        self.builder.decorate(id, Decoration::BuiltIn, [Operand::BuiltIn(built_in)]);
        // The LLVM translator inside most runtimes expects built-ins to be imports.
        self.link(id, &format!("__spirv_BuiltIn{built_in:?}"), LinkageType::Import);
        self.built_ins.insert(built_in, id);
        id
    }

    /// The input variables so far, which an entry point must list.
    pub fn inputs(&self) -> Vec<Word> {
        self.built_ins.values().copied().collect()
    }

    pub fn link(&mut self, id: Word, name: &str, linkage: LinkageType) {
        let operands = [Operand::from(name), Operand::LinkageType(linkage)];
        self.builder.decorate(id, Decoration::LinkageAttributes, operands);
    }

    /// A global variable. `Builder::variable` would put it into the open block.
    fn read_only(&mut self, class: StorageClass, ty: Word, contents: Option<Word>) -> Word {
        let (pointer, id) = (self.pointer(class, ty), self.builder.id());
        let operands = [Operand::StorageClass(class)].into_iter();
        let operands = operands.chain(contents.map(Operand::IdRef)).collect();
        let variable = dr::Instruction::new(Op::Variable, Some(pointer), Some(id), operands);
        self.builder.insert_types_global_values(dr::InsertPoint::End, variable);
        self.builder.decorate(id, Decoration::Constant, []);
        id
    }
}

fn storage_class(space: Space) -> StorageClass {
    match space {
        Space::Private => StorageClass::Function,
        Space::Local => StorageClass::Workgroup,
        Space::Global => StorageClass::CrossWorkgroup,
        Space::Generic => StorageClass::Generic,
    }
}

fn capability(ty: Type) -> Option<Capability> {
    match ty {
        Type::S8 | Type::U8 => Some(Capability::Int8),
        Type::S16 | Type::U16 | Type::BF16 => Some(Capability::Int16),
        Type::S64 | Type::U64 => Some(Capability::Int64),
        Type::F16 => Some(Capability::Float16),
        Type::F64 => Some(Capability::Float64),
        Type::Pointer(Space::Generic, _) => Some(Capability::GenericPointer),
        _ => None,
    }
}
