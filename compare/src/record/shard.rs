//! Splitting a run into shards, and putting their recordings together again.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::{Origin, Plan, Recording};

const MOST_SHARDS: usize = 100_000;

/// Part K of N: the K-th function, and every N-th after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// All of a run.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// This shard's share of `items`.
    pub fn pick<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }

    /// How many of `total` items it picks.
    pub(super) fn share_of(self, total: usize) -> usize {
        total.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number @ 1..), Ok(count @ ..=MOST_SHARDS))) if number <= count => {
                Ok(Self { number, count })
            }
            _ => Err(format!("a shard is K/N, with K from 1 to N and N at most {MOST_SHARDS}")),
        }
    }
}

/// A recording, and where it was read.
#[derive(Clone, Debug)]
pub struct Filed {
    /// The name of its file; after a merge, that of the first shard.
    pub file: String,
    /// Where that file stands among the given ones; after a merge, the earliest shard.
    pub position: usize,
    /// What it holds.
    pub recording: Recording,
}

/// Whole recordings from `filed`, in order: the shards of each device become the recording that
/// one run would give.
pub fn assemble(filed: Vec<Filed>) -> Result<Vec<Filed>, String> {
    // Shards may run on different machines, where one model has different numbers. Two devices of
    // one model in the same file are told apart by their order.
    let model = |it: &Filed| {
        let Origin { device, driver, library, .. } = &it.recording.origin;
        (device.clone(), driver.clone(), library.clone())
    };
    let (mut groups, mut seen) = (Vec::<(Option<_>, Vec<Filed>)>::new(), Vec::new());
    for next in filed {
        seen.retain(|(position, _)| *position == next.position);
        let twins = seen.iter().filter(|(_, other)| *other == model(&next)).count();
        seen.push((next.position, model(&next)));
        let key = (next.recording.plan.shard != Shard::WHOLE).then(|| (model(&next), twins));
        match groups.iter_mut().find(|group| key.is_some() && group.0 == key) {
            Some(group) => group.1.push(next),
            None => groups.push((key, vec![next])),
        }
    }
    groups.into_iter().map(|group| merge(group.1)).collect()
}

fn merge(mut shards: Vec<Filed>) -> Result<Filed, String> {
    let position = shards[0].position;
    shards.sort_by_key(|shard| shard.recording.plan.shard.number);
    for pair in shards.windows(2) {
        if let Some(conflict) = conflict(&pair[0].recording.plan, &pair[1].recording.plan) {
            return Err(format!("{} and {} {conflict}", pair[0].file, pair[1].file));
        }
    }
    let Filed { file, recording: Recording { origin, plan, .. }, .. } = &shards[0];
    let (file, origin, plan) = (file.clone(), origin.clone(), plan.clone());
    let numbers = Vec::from_iter(shards.iter().map(|shard| shard.recording.plan.shard.number));
    let missing = (1..=plan.shard.count).filter(|number| numbers.binary_search(number).is_err());
    if numbers.len() < plan.shard.count {
        let listed = Vec::from_iter(missing.take(12).map(|number| number.to_string()));
        let absent = plan.shard.count - numbers.len();
        return Err(format!(
            "missing shard{} {}{} of {}, to go with {file} ({} on {}, driver {})",
            if absent == 1 { "" } else { "s" },
            listed.join(", "),
            if absent > listed.len() { ", …" } else { "" },
            plan.shard.count,
            origin.library,
            origin.device,
            origin.driver,
        ));
    }
    let format = shards.iter().map(|it| it.recording.plan.format).fold(plan.format, u32::max);
    let mut shares = Vec::from_iter(shards.into_iter().map(|it| it.recording.entries.into_iter()));
    let entries = (0..plan.functions).filter_map(|index| shares[index % plan.shard.count].next());
    let entries = entries.collect();
    let recording =
        Recording { origin, plan: Plan { format, shard: Shard::WHOLE, ..plan }, entries };
    Ok(Filed { file, position, recording })
}

/// Why two shards cannot be parts of one recording.
fn conflict(a: &Plan, b: &Plan) -> Option<String> {
    Some(if a.numerics_version != b.numerics_version {
        let versions = format!("{} and {}", a.numerics_version, b.numerics_version);
        format!("are shards of different numerics versions, {versions}")
    } else if a.program != b.program {
        format!("are shards from different releases of imf, {} and {}", a.program, b.program)
    } else if a.inputs != b.inputs {
        "are shards on different inputs: give --exhaustive to all shards or to none".to_owned()
    } else if (a.selection, a.functions) != (b.selection, b.functions) {
        "are shards of different functions: give every shard the same patterns".to_owned()
    } else if a.shard.count != b.shard.count {
        format!("are shards of different splits, {} and {}", a.shard, b.shard)
    } else if a.shard == b.shard {
        format!(
            "both hold shard {}, so it is doubled; if they are of two runs, `imf merge` each run \
             first",
            a.shard
        )
    } else {
        return None;
    })
}
