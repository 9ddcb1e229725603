//! The check of calls in context, in one form on one device.

use std::collections::HashMap;

use imf_abi::AddressSpace::Private;
use imf_catalogue::Definition;
use imf_runtime::{Api, ProgramId};
use rayon::prelude::*;

use super::{Failure, Findings, Verdict};
use crate::context::{Context, Expectations, ROUNDS};
use crate::kernels::Callee;
use crate::kernels::context::{self as kernel, Reach};
use crate::subject::{Form, Found, Joining, Language, Request, Threads};
use crate::{Batch, Error, Subject};

/// A kernel has a fixed cost, and a long one takes more than its share.
const CONTEXTS_A_KERNEL: usize = 32;

/// Seconds of a compiler's work.
const CONTEXTS_A_PROGRAM: usize = 16 * CONTEXTS_A_KERNEL;

/// The sizes of a work-group, each with the most inputs that it gets. A compiler has other code for
/// work-items that fill no vector, and a GPU runs them with lanes masked off.
const GROUPS: [(u32, usize); 2] = [(17, usize::MAX), (1, 34)];

/// Where one context can be run.
struct Loaded<'a> {
    context: &'a Context,
    program: ProgramId,
    kernel: String,
    selector: u32,
}

/// The contexts of some functions, compiled.
pub(super) struct Contexts<'a> {
    form: Form,
    by_name: HashMap<&'static str, Vec<Loaded<'a>>>,
}

impl<'a> Contexts<'a> {
    /// None in a form whose compiler can have no calls in view.
    pub fn compile(
        subject: &mut Subject,
        form: Form,
        listed: &'a [Context],
    ) -> Result<Option<Self>, Error> {
        let is_compiled_in = match form {
            Form::Shipped(Language::Ptx(_)) if form != subject.form() => return Ok(None),
            Form::Library(Language::Ptx(_) | Language::HostC) => true,
            Form::Shipped(_) | Form::Library(_) => false,
            _ => return Ok(None),
        };
        let can_run = |context: &&Context| match is_compiled_in {
            true => subject.has(&context.name),
            false => context.term.callees().all(|it| subject.lacks_in(form, it).is_none()),
        };
        let all = Vec::from_iter(listed.iter().filter(can_run));
        // A driver reads a user's library anew for each program.
        let at_once =
            if matches!(form, Form::Library(_)) { usize::MAX } else { CONTEXTS_A_PROGRAM };
        let requests: Vec<_> =
            all.par_chunks(at_once).map(|it| request(form, it, is_compiled_in)).collect();
        let joining = if is_compiled_in { Joining::Linked } else { Joining::Inlined };
        let programs = subject.driver().load_all(form, &requests, joining)?;

        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, context) in all.into_iter().enumerate() {
            let (program, place) = (programs[index / at_once], index % at_once);
            let (kernel, selector) =
                (kernel_name(place / CONTEXTS_A_KERNEL), (place % CONTEXTS_A_KERNEL) as u32);
            let of_function = by_name.entry(context.source.symbol.name.as_str()).or_default();
            of_function.push(Loaded { context, program, kernel, selector });
        }
        Ok((!by_name.is_empty()).then_some(Self { form, by_name }))
    }

    /// What reports call them.
    pub fn label(&self) -> String {
        format!("{}, in context", self.form)
    }

    pub fn run(
        &self,
        subject: &mut Subject,
        definition: &'static Definition,
        expectations: &mut Expectations<'a>,
    ) -> Result<Verdict, Error> {
        let Some(all) = self.by_name.get(definition.symbol.name.as_str()) else {
            return Ok(Verdict::Skipped("the library has none of its contexts".into()));
        };
        let (mut tried, mut findings) = (0, Findings::default());
        let has_groups = subject.name().place().0 != Api::Host;
        for loaded in all {
            let (inputs, expected) = expectations.of(loaded.context)?;
            let groups = GROUPS.map(|(size, most)| (has_groups.then_some(size), most));
            for (group, most) in groups.into_iter().take(if has_groups { 2 } else { 1 }) {
                let mut found = loaded.evaluate(subject, &inputs.head(most), group)?;
                tried += found.results.rows as u64;
                if loaded.context.divides() {
                    tried -= found.undecided_rows().len() as u64;
                    found.contrary = None;
                }
                let failure = findings.judge(
                    found,
                    |found| expected.wrong_rows(self.form.standard(), found),
                    |found, row| Failure::InContext {
                        call: loaded.context.described(&inputs.row(row), group),
                        expected: loaded.context.results(&expected.results.row(row)),
                        found: loaded.context.results(&found.row(row)),
                    },
                );
                if let Some(failure) = failure {
                    return Ok(Verdict::Failed(failure));
                }
            }
        }
        Ok(findings.verdict(tried))
    }
}

fn kernel_name(index: usize) -> String {
    format!("kernel{index}")
}

fn request(form: Form, contexts: &[&Context], is_compiled_in: bool) -> Request {
    let callee = |definition| form.callee_for(definition, Private);
    let mut callees = Vec::from_iter(contexts.iter().flat_map(|it| it.term.callees()).map(callee));
    callees.sort_by(|a: &Callee, b| a.name.cmp(&b.name));
    callees.dedup_by(|a, b| a.name == b.name);
    let reach = if is_compiled_in { Reach::CompiledIn } else { Reach::Composed(&callee) };
    let imports = contexts.iter().filter(|_| is_compiled_in).copied().map(kernel::import);
    let groups = contexts.chunks(CONTEXTS_A_KERNEL).enumerate();
    let kernels = groups.map(|(index, group)| kernel::kernel(&kernel_name(index), group, reach));
    Request { kernels: imports.chain(kernels).collect(), callees }
}

impl Loaded<'_> {
    fn evaluate(
        &self,
        subject: &mut Subject,
        inputs: &Batch,
        group: Option<u32>,
    ) -> Result<Found, Error> {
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
