//! The findings of each kernel, through all that it calls.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::Serialize;

use crate::find::{self, Search};
use crate::function::{Callee, Function, Language, Role, Source};
use crate::module::{self, Module};
use crate::names::{demangled, printable};
use crate::{Hazard, State};

/// Some files, whose modules may call each other.
#[derive(Default)]
pub struct Audit {
    modules: Vec<Module>,
}

/// One form of one module.
#[derive(Debug, Serialize)]
pub struct ModuleReport {
    /// Its file, and its member of an archive in brackets.
    pub file: String,
    /// As in "PTX for sm_90".
    pub form: String,
    /// Whether it was built with imf.
    #[serde(flatten)]
    pub state: State,
    /// The remedy for that, or what else the user must know.
    pub advice: Option<String>,
    /// Its kernels; or, if no module has any, the functions that it exports.
    pub kernels: Vec<KernelReport>,
}

/// One kernel.
#[derive(Debug, Serialize)]
pub struct KernelReport {
    /// As in its source.
    pub name: String,
    /// As in the module.
    pub symbol: String,
    /// By hazard, then by line.
    pub findings: Vec<Finding>,
}

/// The places of a kernel that have the same instruction, function and line.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// How they can differ.
    pub hazard: Hazard,
    /// The instruction, function or option.
    pub what: String,
    /// The callee that they are in, if not the kernel itself.
    pub function: Option<String>,
    /// `file:line`.
    pub source: Option<String>,
    /// How many they are.
    pub count: usize,
    /// What to do.
    pub remedy: &'static str,
}

impl ModuleReport {
    /// Whether nothing in it can differ.
    pub fn passes(&self) -> bool {
        self.state == State::Built && self.kernels.iter().all(|it| it.findings.is_empty())
    }
}

/// A module, and a function of it.
type Place = (usize, usize);

type Exports<'a> = HashMap<(Language, &'a str), Vec<Place>>;

impl Audit {
    /// Reads a file, and says whether it has device code. `options` are the driver's, for SPIR-V
    /// whose file does not record them.
    pub fn add(&mut self, file: &str, bytes: &[u8], options: &str) -> Result<bool, String> {
        let refused = |cause: String| printable(&format!("{file}: {cause}"));
        let units = find::units(bytes, Search::Thorough).map_err(refused)?.ok_or_else(|| {
            let what = if bytes.is_empty() { "empty" } else { "not compiled code" };
            refused(format!("it is {what}; give PTX, SPIR-V, a fatbin, an object or a program"))
        })?;
        let modules = module::all(file, &units, options);
        if let [Err(cause)] = &modules[..] {
            return Err(refused(cause.clone()));
        }
        let has_code = !modules.is_empty();
        let unread = |cause| Module::unread(file.into(), "a module".into(), format!("{cause}."));
        self.modules.extend(modules.into_iter().map(|module| module.unwrap_or_else(unread)));
        Ok(has_code)
    }

    /// Each module that has kernels, is called by one, or cannot be read.
    pub fn report(&self) -> Vec<ModuleReport> {
        let mut exports = Exports::new();
        for (place, module) in self.modules.iter().enumerate() {
            for (index, function) in module.functions.iter().enumerate() {
                if function.role == Role::Exported {
                    let name = (module.language, function.symbol.as_str());
                    exports.entry(name).or_default().push((place, index));
                }
            }
        }
        let has_kernels = |it: &Module| it.state == State::Unread || it.kernels().next().is_some();
        let root = if self.modules.iter().any(has_kernels) { Role::Kernel } else { Role::Exported };

        let mut reached = HashSet::new();
        let reports = self.modules.iter().enumerate().map(|(place, module)| {
            let roots = (0..module.functions.len()).filter(|&i| module.functions[i].role == root);
            let kernels = roots.map(|index| self.kernel((place, index), &exports, &mut reached));
            ModuleReport {
                file: printable(&module.file),
                form: printable(&module.form),
                state: module.state,
                advice: module.advice.as_deref().map(printable),
                kernels: kernels.collect(),
            }
        });
        let reports = Vec::from_iter(reports).into_iter().enumerate();
        let matters =
            |(place, it): &(_, ModuleReport)| it.state == State::Unread || reached.contains(place);
        reports.filter(matters).map(|(_, report)| report).collect()
    }

    fn function(&self, (module, index): Place) -> &Function {
        &self.modules[module].functions[index]
    }

    /// Adds the modules that it runs through to `reached`.
    fn kernel(&self, root: Place, exports: &Exports, reached: &mut HashSet<usize>) -> KernelReport {
        let (kernel, language) = (self.function(root), self.modules[root.0].language);
        let mut counts = BTreeMap::<(Hazard, Option<&Source>, &str, &str), usize>::new();
        let (mut seen, mut waiting) = (BTreeSet::from([root]), vec![root]);
        let mut wholly_called = HashSet::new();
        while let Some(place @ (module, _)) = waiting.pop() {
            reached.insert(module);
            let function = self.function(place);
            let mut count = |hazard, source, what| {
                *counts.entry((hazard, source, what, &function.symbol)).or_default() += 1;
            };
            for site in &function.sites {
                if !(site.is_up_to_kernel && kernel.forbids_fusing) {
                    count(site.hazard, site.source.as_ref(), &site.what);
                }
            }
            for call in &function.calls {
                let callees = match &call.callee {
                    Callee::Local(index) => vec![(module, *index)],
                    Callee::Any if !wholly_called.insert(module) => continue,
                    Callee::Any => {
                        let all = (0..self.modules[module].functions.len()).map(|i| (module, i));
                        all.filter(|&it| self.function(it).role != Role::Kernel).collect()
                    }
                    Callee::Imported(symbol) => match exports.get(&(language, symbol.as_str())) {
                        Some(places) => places.clone(),
                        None if crate::names::of_imf(symbol).is_some() => continue,
                        None => {
                            count(Hazard::Unread, call.source.as_ref(), symbol);
                            continue;
                        }
                    },
                };
                waiting.extend(callees.into_iter().filter(|&callee| seen.insert(callee)));
            }
        }
        let findings =
            counts.into_iter().map(|((hazard, source, what, function), count)| Finding {
                hazard,
                what: demangled(what),
                function: (function != kernel.symbol).then(|| demangled(function)),
                source: source.map(|source| printable(&source.to_string())),
                count,
                remedy: hazard.remedy(language),
            });
        let (name, symbol) = (demangled(&kernel.symbol), printable(&kernel.symbol));
        KernelReport { name, symbol, findings: findings.collect() }
    }
}
