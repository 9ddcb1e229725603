//! One function of the catalogue, whatever its contract.

use imf_abi::{Export, Symbol};

use crate::definition::{Definition, Effect};

/// A function, by its contract. What lists, selects, builds or checks takes rows. What evaluates,
/// compares or times takes a [`Definition`], and so can never be given an effect.
#[derive(Clone, Copy)]
pub enum Row {
    /// Its results are held to an accuracy.
    Value(&'static Definition),
    /// What it does among threads is held to a model.
    Effect(&'static Effect),
}

impl Row {
    /// Itself, if it is a function of values.
    pub fn value(self) -> Option<&'static Definition> {
        match self {
            Self::Value(value) => Some(value),
            Self::Effect(_) => None,
        }
    }

    /// Itself, if it is an effect.
    pub fn effect(self) -> Option<&'static Effect> {
        match self {
            Self::Value(_) => None,
            Self::Effect(effect) => Some(effect),
        }
    }

    /// The values and the effects among `rows`, each in their order.
    pub fn split(rows: &[Self]) -> (Vec<&'static Definition>, Vec<&'static Effect>) {
        let each = || rows.iter().copied();
        (each().filter_map(Self::value).collect(), each().filter_map(Self::effect).collect())
    }

    /// Its names, facts and signature.
    pub fn symbol(self) -> &'static Symbol {
        match self {
            Self::Value(value) => value.symbol,
            Self::Effect(effect) => effect.symbol,
        }
    }

    /// The name, without `__imf_`.
    pub fn name(self) -> &'static str {
        &self.symbol().name
    }

    /// `__imf_<name>`.
    pub fn primary_name(self) -> String {
        self.symbol().primary_name()
    }

    /// The family that it is listed and selected by.
    pub fn family(self) -> &'static str {
        self.symbol().family
    }

    /// Every name that some form has, the primary one first.
    pub fn all_exports(self) -> Vec<Export> {
        self.symbol().all_exports()
    }

    /// What it takes and gives, as text.
    pub fn signature(self) -> String {
        self.symbol().signature.to_string()
    }

    /// What it does, in a line.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Value(value) => &value.summary,
            Self::Effect(effect) => effect.summary,
        }
    }

    /// Its accuracy class, or `effect`.
    pub fn class(self) -> String {
        self.value().map_or("effect".into(), |value| value.accuracy.to_string())
    }

    /// What the class leaves unsaid, if anything: a bound, or what it needs of a device.
    pub fn detail(self) -> String {
        match self {
            Self::Value(value) => value.accuracy.detail().unwrap_or_default(),
            Self::Effect(effect) => {
                let needs = effect.needs().iter().map(|need| format!("needs {}", need.wording()));
                Vec::from_iter(needs).join("; ")
            }
        }
    }
}
