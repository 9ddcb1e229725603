//! The two commands, their variables and the cache.

use std::os::unix::process::ExitStatusExt;

use imf_host_tests::Project;

use super::{quietly, script, sh};

#[test]
fn status_signals_and_streams_are_the_commands() {
    let project = Project::new(&[]);
    quietly(&project, "imf run true");
    let ran = sh(&project, "echo in | imf run sh -c 'cat; echo err >&2; exit 7' --fast").exits(7);
    assert_eq!(ran.stdout, "in\n");
    let [set, "err"] = *Vec::from_iter(ran.stderr.lines()) else { panic!("{ran:#?}") };
    assert!(set.starts_with("imf: set for ") && set.contains("GCC"), "{set}");
    let killed = script(&project, "exec imf run -- sh -c 'kill -TERM $$'").output().unwrap();
    assert_eq!(killed.status.signal(), Some(15));
    assert_eq!(sh(&project, "imf run -- yes | head -1").stderr.lines().count(), 1);
    sh(&project, "imf run -- no-such-program").exits(127).warns("cannot run no-such-program");
    sh(&project, "imf run -- /").exits(126);
    sh(&project, "imf run").refuses("<COMMAND>");
}

#[test]
fn settings_keep_the_users_and_are_made_once() {
    let project = Project::new(&[]);
    let own = r#"export CCC_OVERRIDE_OPTIONS="+-DX=it's" COMPILER_PATH='/my tools'"#;
    let variables = |line: &str| quietly(&project, &format!("{own}; {line} env | sort"));
    let once = variables("imf run");
    assert!(once.contains("=# +-DX=it's ") && once.contains("/bin:/my tools\n"), "{once}");
    assert_eq!(variables("imf run imf run"), once);
    assert_eq!(variables(r#"eval "$(imf env)"; eval "$(imf env)";"#), once);
    let outer = once.lines().find_map(|line| line.strip_prefix("IMF_RUN=")).unwrap();
    let other = format!(r#"eval "$(imf env | sed 's|{outer}|/other|g')"; imf run"#);
    assert_eq!(variables(&other), once);

    sh(&project, "CL_CONFIG_CPU_VECTORIZER_MODE=4 imf run printenv CL_CONFIG_CPU_VECTORIZER_MODE")
        .prints("4")
        .warns("your CL_CONFIG_CPU_VECTORIZER_MODE=4 overrides");
}

#[test]
fn a_cache_that_cannot_serve_is_refused() {
    let project = Project::new(&[]).holding(&[("file", "")]);
    sh(&project, r#"XDG_CACHE_HOME="$PWD/my cache" imf env"#)
        .refuses("holds ' '; set XDG_CACHE_HOME");
    sh(&project, "XDG_CACHE_HOME=$PWD/file imf env").refuses("file/imf");
    sh(&project, "XDG_CACHE_HOME= HOME= imf env").refuses("no place for imf's cache");
}

#[test]
fn concurrent_runs_mend_a_cache_that_has_lost_files() {
    quietly(
        &Project::new(&[]),
        r#"imf run true
        cp -r "$XDG_CACHE_HOME" cache && export XDG_CACHE_HOME=$PWD/cache
        rm cache/imf/*/caches/key cache/imf/*/intel-cpu/contents.tsv
        for i in 1 2 3 4; do imf run sh -c 'cp "$CCACHE_EXTRAFILES" $0' key$i & done; wait
        for i in 1 2 3 4; do grep -q "$PWD" key$i; done"#,
    );
}
