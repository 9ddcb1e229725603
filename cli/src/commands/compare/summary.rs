//! What a whole comparison comes to. The JSON and the page are this structure.

use imf_compare::{Finding, Side, State, pairs};
use serde::Serialize;

use super::sides::{Loss, Member, Sides};
use crate::output::join;
use crate::status::Status;

#[derive(Serialize)]
pub struct Comparison {
    /// Whether everything that was asked for could be compared, nothing differs, and no record
    /// holds a failure.
    identical: bool,
    pub verdict: String,
    pub errors: Vec<String>,
    pub sides: Vec<Side>,
    pub lost: Vec<Loss>,
    failed: Vec<Failed>,
    pub pairs: Vec<Pair>,
    pub functions: Vec<Finding>,
    #[serde(skip)]
    pub status: Status,
}

/// A record of imf that failed the suite, in functions that need not be among the chosen ones.
#[derive(Serialize)]
struct Failed {
    side: String,
    functions: Vec<String>,
}

impl Failed {
    /// The suite does not judge a vendor's library: its failures only show where it is not imf.
    fn of(Member { side, entries, .. }: &Member) -> Option<Self> {
        let failed = entries.iter().filter(|entry| !entry.failures.is_empty());
        let functions = Vec::from_iter(failed.map(|entry| entry.symbol.clone()));
        let has_failed = !functions.is_empty() && !side.origin.side.is_vendors();
        has_failed.then(|| Self { side: side.label.clone(), functions })
    }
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
            failed: sides.members.iter().filter_map(Failed::of).collect(),
        };
        for Failed { side, functions } in &comparison.failed {
            let error =
                format!("{side} failed the suite when it was recorded, in {}", listed(functions));
            comparison.errors.push(error);
            comparison.status.raise(Status::Differs);
        }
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
        let [foreign, unreadable] = [State::DifferentInputs, State::Unreadable]
            .map(|state| Vec::from_iter(self.with_state(state).map(|it| it.symbol.clone())));
        if !unreadable.is_empty() {
            let error =
                format!("a record's results cannot be restored for {}", listed(&unreadable));
            self.fail(Status::Usage, error);
        }
        if !foreign.is_empty() {
            let remedy = "record every side with one --file, or with none";
            self.fail(
                Status::Usage,
                format!("different inputs for {}; {remedy}", listed(&foreign)),
            );
        }
        if foreign.len() + unreadable.len() > 0 {
            return;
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
            (0, _) if self.status == Status::Differs => {
                format!("Failed, with no difference in the {} compared.", functions(same))
            }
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
        let explained = self.functions.iter().filter(|it| it.differs_by_numerics()).count();
        if explained > 0 {
            verdict += &format!(" Explained by the numerics versions: {}.", functions(explained));
        }
        if !self.failed.is_empty() {
            let failed = join(self.failed.iter().map(|failed| &failed.side), ", ");
            verdict += &format!(" Recorded with failures of the suite: {failed}.");
        }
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

/// How many `symbols` there are, and the first few.
fn listed(symbols: &[String]) -> String {
    let more = if symbols.len() > 4 { ", …" } else { "" };
    format!("{} ({}{more})", functions(symbols.len()), join(symbols.iter().take(4), ", "))
}

pub fn functions(count: usize) -> String {
    format!("{count} function{}", if count == 1 { "" } else { "s" })
}
