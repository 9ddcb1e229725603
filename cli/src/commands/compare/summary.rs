//! What a whole comparison comes to. The JSON and the page are this structure.

use imf_conformance::compare::{Finding, Side, State, pairs};
use serde::Serialize;

use super::sides::{Loss, Sides};
use crate::output::join;
use crate::status::Status;

#[derive(Serialize)]
pub struct Comparison {
    /// Whether everything that was asked for could be compared, and nothing differs.
    identical: bool,
    pub verdict: String,
    pub errors: Vec<String>,
    pub sides: Vec<Side>,
    pub lost: Vec<Loss>,
    pub pairs: Vec<Pair>,
    pub functions: Vec<Finding>,
    #[serde(skip)]
    pub status: Status,
}

/// Counts of functions, between two sides.
#[derive(Serialize)]
pub struct Pair {
    pub sides: [usize; 2],
    pub compared: usize,
    pub differing: usize,
    /// Those of the differing ones that are `fast`.
    pub fast: usize,
}

impl Comparison {
    pub fn new(sides: Sides, functions: Vec<Finding>) -> Self {
        let pair = |sides: [usize; 2]| {
            let compared = || functions.iter().filter(move |finding| finding.compares(sides));
            let differing = || compared().filter(|it| it.differing_pairs.contains(&sides));
            let fast = differing().filter(|finding| finding.is_fast()).count();
            Pair { sides, compared: compared().count(), differing: differing().count(), fast }
        };
        let mut comparison = Self {
            identical: false,
            verdict: String::new(),
            errors: Vec::new(),
            pairs: pairs(sides.members.len()).map(pair).collect(),
            sides: sides.described(),
            status: sides.status,
            functions,
            lost: Vec::new(),
        };
        comparison.find_errors(&sides);
        comparison.lost = sides.losses;
        if comparison.count(State::Differs) > 0 {
            comparison.status.raise(Status::Differs);
        }
        comparison.identical = comparison.status == Status::Success;
        comparison.verdict = comparison.verdict();
        comparison
    }

    pub fn with_state(&self, state: State) -> impl Iterator<Item = &Finding> {
        self.functions.iter().filter(move |finding| finding.state == state)
    }

    fn count(&self, state: State) -> usize {
        self.with_state(state).count()
    }

    fn fail(&mut self, status: Status, error: String) {
        self.status.raise(status);
        self.errors.push(error);
    }

    fn find_errors(&mut self, sides: &Sides) {
        let count = self.count(State::DifferentInputs);
        if count > 0 {
            let names = self.with_state(State::DifferentInputs).take(4).map(|it| &it.symbol);
            let names = join(names, ", ") + if count > 4 { ", …" } else { "" };
            let remedy = "record every side with one release of imf, and with one --file if any";
            let error = format!("different inputs for {} ({names}); {remedy}", functions(count));
            return self.fail(Status::Usage, error);
        } else if sides.members.len() < 2 {
            return self.fail(Status::Usage, "fewer than two sides have results".into());
        }
        let is_compared =
            |side| self.pairs.iter().any(|it| it.compared > 0 && it.sides.contains(&side));
        let is_empty =
            |side: usize| self.functions.iter().all(|it| it.sides[side].skipped.is_some());
        let mut errors = Vec::new();
        for (side, member) in sides.members.iter().enumerate() {
            let label = &member.side.label;
            match &member.live {
                _ if is_compared(side) => {}
                Some((device, _)) if is_empty(side) && !self.functions.is_empty() => {
                    let error = format!("{label} can run none of these functions");
                    errors.extend(device.by_name.then_some((Status::Device, error)));
                }
                _ if self.pairs.iter().all(|pair| pair.compared == 0) => {}
                _ => errors.push((
                    Status::Usage,
                    format!("{label} has no function in common with the others"),
                )),
            }
        }
        if errors.is_empty() && self.pairs.iter().all(|pair| pair.compared == 0) {
            errors.push((Status::Usage, "the sides have no chosen function in common".into()));
        }
        errors.into_iter().for_each(|(status, error)| self.fail(status, error));
    }

    fn verdict(&self) -> String {
        let [same, differing] = [State::Identical, State::Differs].map(|state| self.count(state));
        let (compared, fast) =
            (same + differing, self.with_state(State::Differs).filter(|it| it.is_fast()));
        let mut verdict = match (differing, fast.count()) {
            _ if compared == 0 => "Nothing was compared.".to_owned(),
            (0, _) if self.identical => format!("Identical on the {} compared.", functions(same)),
            (0, _) => format!("Incomplete: no difference in the {} compared.", functions(same)),
            (_, fast) => {
                let end = match fast {
                    0 => String::new(),
                    _ if fast == differing => ", only in the fast class, which may differ".into(),
                    _ => format!(", {fast} of them in the fast class"),
                };
                format!("Results differ in {differing} of {}{end}.", functions(compared))
            }
        };
        if compared < self.functions.len() {
            verdict += &format!(" Not compared: {}.", functions(self.functions.len() - compared));
        }
        if !self.lost.is_empty() {
            let lost = join(self.lost.iter().map(|loss| &loss.side), ", ");
            verdict += &format!(" Missing or failed: {lost}.");
        }
        verdict
    }
}

pub fn functions(count: usize) -> String {
    format!("{count} function{}", if count == 1 { "" } else { "s" })
}
