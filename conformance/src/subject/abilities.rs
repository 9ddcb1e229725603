//! The forms and the functions that a subject can run.

use imf_abi::{AddressSpace, Kind};
use imf_catalogue::Definition;
use imf_ptx_backend::Ptx;
use imf_runtime::Unit;

use super::{Arrays, Engine, Form, Language, Library, Loading, Subject};
use crate::Error;

impl Subject {
    /// The vendor's or the user's library, and else the shipped form that suits the device best.
    pub(crate) fn form(&self) -> Form {
        if let Some(form) = self.vendors {
            return form;
        }
        let Engine::Driver(driver) = &self.engine else { return Form::Evaluator };
        let (info, unit) = (&driver.info, self.library().map(|library| &library.unit));
        let takes_spirv = info.spirv && matches!(unit, Some(Unit::Spirv(_)) | None);
        let best_first = [
            info.sm.map(|sm| Language::Ptx(Ptx::for_device(sm))),
            takes_spirv.then_some(Language::Spirv),
            Some(Language::OpenClC),
            Some(Language::HostC),
        ];
        let language =
            best_first.into_iter().flatten().find(|&it| Loading::of(it).apis.contains(&info.api));
        let language = language.expect("each API takes a language");
        if unit.is_some() { Form::Library(language) } else { Form::Shipped(language) }
    }

    /// Every form that is checked on the device, the best first.
    pub(crate) fn forms(&self) -> Vec<Form> {
        let mut forms = vec![self.form()];
        match self.form() {
            Form::Evaluator => forms.extend(self.arrays.iter().flat_map(Arrays::forms)),
            Form::Shipped(Language::Spirv) => forms.push(Form::Shipped(Language::OpenClC)),
            Form::Shipped(Language::Ptx(own)) => forms.extend([
                Form::Shipped(Language::Ptx(Ptx::OLDEST)),
                Form::SpirvAsPtx(own),
                Form::PlainAsPtx(own),
                Form::Vendors(Language::Ptx(self.sm().map_or(own, Ptx::for_nvrtc))),
            ]),
            _ => {}
        }
        forms.dedup();
        forms
    }

    fn sm(&self) -> Option<u32> {
        let Engine::Driver(driver) = &self.engine else { return None };
        driver.info.sm
    }

    /// Turns to `imf.cl` for good, if `error` is the driver's refusal of imf's own SPIR-V. It then
    /// gives the name of the form that is left behind.
    pub fn fall_back(&mut self, error: &Error) -> Option<String> {
        let form = self.form();
        match (error, form, &mut self.engine) {
            (
                Error::Runtime(imf_runtime::Error::RefusedSpirv(_)),
                Form::Shipped(Language::Spirv),
                Engine::Driver(driver),
            ) => {
                driver.info.spirv = false;
                Some(form.to_string())
            }
            _ => None,
        }
    }

    /// Why it cannot run a function, if it cannot.
    pub fn lacks(&self, definition: &'static Definition) -> Option<&'static str> {
        self.lacks_in(self.form(), definition)
    }

    pub(crate) fn lacks_in(
        &self,
        form: Form,
        definition: &'static Definition,
    ) -> Option<&'static str> {
        if !form.offers(definition) {
            return Some("the vendor has no such function");
        }
        if matches!(form, Form::Arrays(_)) && !Arrays::takes(definition) {
            return Some("its array form has one count for all calls");
        }
        let is_there = |space| self.has(&form.callee_for(definition, space).name);
        let spaces = [AddressSpace::Generic, AddressSpace::Private];
        if self.library().is_some() && !spaces.into_iter().all(is_there) {
            return Some("the library does not define it");
        }
        let signature = &definition.symbol.signature;
        let kinds = [signature.arguments(), signature.results()].concat();
        // Where there is no f16, `imf.cl` takes its bits.
        let takes_bits = form.language() == Some(Language::OpenClC) && !form.is_vendors();
        let computes_in_f64 = definition.needs_f64() && !form.is_vendors();
        let kinds = kinds.into_iter().chain(signature.array());
        let kinds = kinds.chain(computes_in_f64.then_some(Kind::F64));
        kinds
            .filter(|&kind| kind != Kind::F16 || !takes_bits)
            .find_map(|kind| self.lacks_kind(kind))
    }

    /// A library may leave out any name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.library().is_none_or(|library| library.has(name))
    }

    pub(super) fn library(&self) -> Option<&Library> {
        let Engine::Driver(driver) = &self.engine else { return None };
        driver.library.as_ref()
    }

    pub(crate) fn lacks_kind(&self, kind: Kind) -> Option<&'static str> {
        match (&self.engine, kind) {
            (Engine::Driver(driver), Kind::F16) if !driver.info.f16 => {
                Some("the device has no f16")
            }
            (Engine::Driver(driver), Kind::F64) if !driver.info.f64 => {
                Some("the device has no f64")
            }
            _ => None,
        }
    }
}
