//! The groups of effects, each with files of its own, so that nobody compiles what they do not use.

use imf_gpu::catalogue::Effect;

/// The fixed text of a group's files.
pub(super) struct Group {
    /// What its symbols give as their group. The names of its files start with `imf-` and this.
    pub name: &'static str,
    /// The template of the `.h`.
    pub header: &'static str,
    /// That of the `.cuh`.
    pub inlined: &'static str,
    /// That of the `.cl`.
    pub source: &'static str,
}

const GROUPS: &[Group] = &[Group {
    name: "sync",
    header: include_str!("imf-sync.h.in"),
    inlined: include_str!("imf-sync.cuh.in"),
    source: include_str!("imf-sync.cl.in"),
}];

/// Each group that has any of `effects`, with those.
pub(super) fn groups<'a, 'b>(
    effects: &'b [&'a Effect],
) -> impl Iterator<Item = (&'static Group, &'b [&'a Effect])> {
    effects.chunk_by(|a, b| a.symbol.group == b.symbol.group).map(|own| {
        let group = GROUPS.iter().find(|group| Some(group.name) == own[0].symbol.group);
        (group.expect("every group has a row"), own)
    })
}

/// One file of each of those groups, end to end.
pub(super) fn per_group(effects: &[&Effect], text: fn(&Group, &[&Effect]) -> String) -> String {
    groups(effects).map(|(group, own)| text(group, own)).collect()
}
