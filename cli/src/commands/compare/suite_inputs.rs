//! A comparison on the suite's inputs, for which each device is recorded first.

use std::collections::HashSet;

use imf_catalogue::{Definition, Row};
use imf_compare::record::{Content, Entry};
use imf_compare::{Detail, Finding};
use imf_worker::Task;

use super::Filter;
use super::sides::Sides;
use crate::progress;
use crate::status::Stop;

pub fn compare(sides: &mut Sides, filter: &Filter, detail: Detail) -> Result<Vec<Finding>, Stop> {
    let symbols = symbols(sides, filter);
    let wanted: HashSet<&String> = symbols.iter().collect();
    let mut definitions = filter.chosen.clone();
    definitions.retain(|definition| wanted.contains(&definition.symbol.primary_name()));
    record_devices(sides, &definitions)?;

    let entries: Vec<&[Entry]> = sides.members.iter().map(|member| &member.entries[..]).collect();
    Ok(progress::with_bar("compare", |progress| {
        imf_compare::compare_recordings(&sides.described(), &entries, &symbols, detail, progress)
    }))
}

/// The chosen functions. Without `--only`, records choose: theirs are all that can be compared.
fn symbols(sides: &Sides, filter: &Filter) -> Vec<String> {
    let name = |definition: &Definition| definition.symbol.primary_name();
    let mut symbols = Vec::from_iter(filter.chosen.iter().copied().map(name));
    if filter.takes_unknown && sides.members.iter().any(|member| member.live.is_none()) {
        let recorded = || sides.members.iter().flat_map(|it| &it.entries).map(|it| &it.symbol);
        let held: HashSet<&String> = recorded().collect();
        symbols.retain(|symbol| held.contains(symbol));
        let mut known: HashSet<String> = imf_catalogue::definitions().iter().map(name).collect();
        symbols.extend(recorded().filter(|&symbol| known.insert(symbol.clone())).cloned());
    }
    symbols
}

/// Gives each device its entries. One that is lost before its first leaves the comparison.
fn record_devices(sides: &mut Sides, definitions: &[&'static Definition]) -> Result<(), Stop> {
    let task = Task { checks: false, records: true, exhaustive: false, saving: false };
    let mut waiting = std::mem::take(&mut sides.members).into_iter();
    while let Some(mut member) = waiting.next() {
        let is_alone = sides.members.is_empty() && waiting.len() == 0;
        if member.live.is_some() && is_alone {
            let skipped = Content::Skipped("no other side is left to compare it with".into());
            member.entries.extend(definitions.iter().map(|it| Entry::new(it, skipped.clone())));
        } else if let Some((device, worker)) = member.live.as_mut() {
            let rows = Vec::from_iter(definitions.iter().copied().map(Row::Value));
            let ending = progress::with_bar(worker.origin.side, |show| {
                worker.run(&rows, task, show, |finished| {
                    member.entries.extend(finished.entry);
                    Ok::<_, Stop>(())
                })
            })?;
            if let Err(why) = ending {
                sides.lose(device, why);
                if member.entries.is_empty() {
                    continue;
                }
                let (rest, why) = (&definitions[member.entries.len()..], "the device was lost");
                member
                    .entries
                    .extend(rest.iter().map(|it| Entry::new(it, Content::Skipped(why.into()))));
            }
        }
        sides.members.push(member);
    }
    Ok(())
}
