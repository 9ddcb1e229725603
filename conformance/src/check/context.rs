//! The check of calls in context, in one form on one device.

use std::collections::HashMap;

use imf_abi::AddressSpace::Private;
use imf_gpu::catalogue::Definition;
use imf_ir::Function;
use imf_runtime::{Api, ProgramId};

use super::{Failure, Verdict};
use crate::context::{Context, Expected, ROUNDS, Rows, contexts_of};
use crate::kernels::Callee;
use crate::kernels::context::{self as kernel, Reach};
use crate::subject::{Form, Joining, Language, Threads};
use crate::{Batch, Error, Subject};

/// A kernel has a fixed cost, and a long one takes more than its share.
const CONTEXTS_A_KERNEL: usize = 32;

/// Seconds of a compiler's work.
const FUNCTIONS_A_PROGRAM: usize = 48;

/// The sizes of a work-group, each with the most inputs that it gets. A compiler has other code for
/// work-items that fill no vector, and a GPU runs them with lanes masked off.
const GROUPS: [(u32, usize); 2] = [(17, usize::MAX), (1, 34)];

/// Where one context can be run.
struct Loaded {
    context: Context,
    program: ProgramId,
    kernel: String,
    selector: u32,
}

/// The contexts of some functions, compiled.
pub(super) struct Contexts {
    form: Form,
    by_name: HashMap<&'static str, Vec<Loaded>>,
}

impl Contexts {
    /// None in a form whose compiler can have no calls in view.
    pub fn compile(
        subject: &mut Subject,
        form: Form,
        definitions: &[&'static Definition],
        progress: &dyn Fn(),
    ) -> Result<Option<Self>, Error> {
        let is_compiled_in = match form {
            Form::Shipped(Language::Ptx(_)) if form != subject.form() => return Ok(None),
            Form::Library(Language::Ptx(_) | Language::HostC) => true,
            Form::Shipped(_) | Form::Library(_) => false,
            _ => return Ok(None),
        };
        let mut contexts = Self { form, by_name: HashMap::new() };
        // A driver reads a user's library anew for each program.
        let at_once =
            if matches!(form, Form::Library(_)) { usize::MAX } else { FUNCTIONS_A_PROGRAM };
        for definitions in definitions.chunks(at_once) {
            let can_run = |context: &Context| {
                context.term.callees().all(|callee| subject.lacks_in(form, callee).is_none())
                    && (!is_compiled_in || subject.has(&context.name))
            };
            let all = definitions.iter().flat_map(|definition| contexts_of(definition));
            let runnable = Vec::from_iter(all.filter(can_run));
            if !runnable.is_empty() {
                progress();
                contexts.load(subject, runnable, is_compiled_in)?;
            }
        }
        Ok(Some(contexts).filter(|it| !it.by_name.is_empty()))
    }

    fn load(
        &mut self,
        subject: &mut Subject,
        all: Vec<Context>,
        is_compiled_in: bool,
    ) -> Result<(), Error> {
        let form = self.form;
        let callee = |definition| form.callee_for(definition, Private);
        let mut callees = Vec::from_iter(all.iter().flat_map(|it| it.term.callees()).map(callee));
        callees.sort_by(|a: &Callee, b| a.name.cmp(&b.name));
        callees.dedup_by(|a, b| a.name == b.name);
        let (reach, joining, mut functions): (_, _, Vec<Function>) = match is_compiled_in {
            true => (Reach::CompiledIn, Joining::Linked, all.iter().map(kernel::import).collect()),
            false => (Reach::Composed(&callee), Joining::Inlined, Vec::new()),
        };
        let name = |index: usize| format!("kernel{}", index / CONTEXTS_A_KERNEL);
        let groups = all.chunks(CONTEXTS_A_KERNEL).zip((0..).step_by(CONTEXTS_A_KERNEL));
        functions.extend(groups.map(|(group, first)| kernel::kernel(&name(first), group, reach)));
        let program = subject.driver().load(form, functions, &callees, joining)?;
        for (index, context) in all.into_iter().enumerate() {
            let (kernel, selector) = (name(index), (index % CONTEXTS_A_KERNEL) as u32);
            let of_function = self.by_name.entry(&context.source.symbol.name).or_default();
            of_function.push(Loaded { context, program, kernel, selector });
        }
        Ok(())
    }

    /// What reports call them.
    pub fn label(&self) -> String {
        format!("{}, in context", self.form)
    }

    pub fn run(
        &self,
        subject: &mut Subject,
        definition: &'static Definition,
    ) -> Result<Verdict, Error> {
        let Some(all) = self.by_name.get(definition.symbol.name.as_str()) else {
            return Ok(Verdict::Skipped("the library has none of its contexts".into()));
        };
        let (mut rows, mut tried) = (Rows::of(definition), 0);
        let has_groups = subject.name().place().0 != Api::Host;
        for loaded in all {
            let inputs = rows.for_context(&loaded.context);
            let expected = Expected::new(&loaded.context, inputs)?;
            let groups = GROUPS.map(|(size, most)| (has_groups.then_some(size), most));
            for (group, most) in groups.into_iter().take(if has_groups { 2 } else { 1 }) {
                let found = loaded.evaluate(subject, &inputs.head(most), group)?;
                tried += found.rows as u64;
                if let Some(row) = expected.first_wrong(self.form.standard(), &found)? {
                    return Ok(Verdict::Failed(Failure::InContext {
                        call: loaded.context.described(&inputs.row(row), group),
                        expected: loaded.context.results(&expected.results.row(row)),
                        found: loaded.context.results(&found.row(row)),
                    }));
                }
            }
        }
        Ok(Verdict::Passed { inputs: tried })
    }
}

impl Loaded {
    fn evaluate(
        &self,
        subject: &mut Subject,
        inputs: &Batch,
        group: Option<u32>,
    ) -> Result<Batch, Error> {
        let rows = inputs.rows as u32;
        let threads = group.map_or(Threads::AtLeast(rows), |size| Threads::InGroupsOf(size, rows));
        let (numbers, variables) = ([self.selector, rows, ROUNDS], inputs.columns.concat());
        let (place, width) =
            ((self.program, self.kernel.as_str()), self.context.term.kinds().len());
        subject.driver().results(
            place,
            threads,
            &numbers,
            &[bytemuck::cast_slice(&variables)],
            (inputs.rows, width),
        )
    }
}
