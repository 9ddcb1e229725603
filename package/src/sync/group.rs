//! The groups of effects, each with files of its own, so that nobody compiles what they do not use.

use imf_catalogue::Effect;

/// The fixed text of a group's files.
pub(super) struct Group {
    /// What its symbols give as their group. The names of its files start with `imf-` and this.
    pub name: &'static str,
    /// What they are, for the first line of a file.
    pub subject: &'static str,
    /// The template of the `.cuh`.
    pub inlined: &'static str,
    /// What follows the declarations in the `.h`.
    pub addition: fn(&[&Effect]) -> String,
}

const GROUPS: &[Group] = &[
    Group {
        name: "sync",
        subject: "warp operations, atomics, multimem and exact sums",
        inlined: include_str!("imf-sync.cuh.in"),
        addition: |_| String::new(),
    },
    Group {
        name: "matrix",
        subject: "matrix products with the bits of Hopper's tensor cores",
        inlined: include_str!("matrix/imf-matrix.cuh.in"),
        addition: super::matrix::refusals,
    },
];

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
