//! The variables of a run, made from the user's own.

use std::collections::BTreeMap;
use std::env::{self, VarError};

use crate::{Error, Tool};

/// Holds the cache's path, by which an inner run knows the outer one's settings.
pub(crate) const MARK: &str = "IMF_RUN";

/// The variables to set, and what to tell the user of them.
#[derive(Debug)]
pub struct Settings {
    cache: String,
    variables: BTreeMap<&'static str, String>,
    tools: Vec<&'static str>,
    remarks: Vec<String>,
    not_text: Option<&'static str>,
}

impl Settings {
    pub(crate) fn new(cache: &str) -> Self {
        let variables = BTreeMap::from([(MARK, cache.to_owned())]);
        let (tools, remarks) = Default::default();
        Self { cache: cache.into(), variables, tools, remarks, not_text: None }
    }

    /// Each name with its whole new value.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variables.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// One line: the tools that are set, and what stands in the way of any.
    pub fn summary(&self) -> String {
        let tools = format!("set for {}", self.tools.join(", "));
        [&[tools], &*self.remarks].concat().join("; ")
    }

    pub(crate) fn add(&mut self, tool: &Tool, folder: &str) {
        self.tools.push(tool.name);
        (tool.set)(self, folder);
    }

    pub(crate) fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        self.not_text.map_or(Ok(()), |name| Err(Error::NotText(name.into()))).map(|()| self)
    }

    /// Puts `text` last in a list whose items stand between `separator`s.
    pub(crate) fn append(&mut self, name: &'static str, separator: &str, text: &str) {
        let others = self.without(name, separator, text);
        let value = others.map_or(text.into(), |others| format!("{others}{separator}{text}"));
        self.variables.insert(name, value);
    }

    /// Puts `text` first in such a list.
    pub(crate) fn prepend(&mut self, name: &'static str, separator: &str, text: &str) {
        let others = self.without(name, separator, text);
        let value = others.map_or(text.into(), |others| format!("{text}{separator}{others}"));
        self.variables.insert(name, value);
    }

    /// Sets a variable that holds one value. Where the user has given it another, that stays, and
    /// the summary says so.
    pub(crate) fn set(&mut self, name: &'static str, value: &str) {
        match self.get(name) {
            Some(own) if own != value => self.remark(format!("your {name}={own} overrides imf's")),
            _ => drop(self.variables.insert(name, value.into())),
        }
    }

    /// The value so far, unless it is empty. An outer run's paths have become this run's.
    pub(crate) fn get(&mut self, name: &'static str) -> Option<String> {
        let value = match (self.variables.get(name), env::var(name)) {
            (Some(value), _) => value.clone(),
            (None, Ok(value)) => match env::var(MARK) {
                Ok(outer) if outer.starts_with('/') => {
                    value.replace(&format!("{outer}/"), &format!("{}/", self.cache))
                }
                _ => value,
            },
            (None, Err(why)) => {
                self.not_text = self.not_text.or((why != VarError::NotPresent).then_some(name));
                return None;
            }
        };
        Some(value).filter(|value| !value.is_empty())
    }

    /// The list without `text`, which an outer run may have put there.
    fn without(&mut self, name: &'static str, separator: &str, text: &str) -> Option<String> {
        let padded = |list: &str| format!("{separator}{list}{separator}");
        let others = padded(&self.get(name)?).replace(&padded(text), separator);
        Some(others.strip_prefix(separator)?.strip_suffix(separator)?.into())
    }
}
