//! The project's own shape: who may depend on whom, and a manual that matches the types.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::{DependencyKind, MetadataCommand};
use deepwarren_sdk::protocol::{ClientMessage, ServerMessage, json_schema};
use serde_json::Value;

const PROTOCOL_PAGE: &str = include_str!("../../docs/protocol.md");

/// What each package names as a dependency, bar those for tests alone.
fn declared() -> BTreeMap<String, BTreeSet<String>> {
    let workspaces = ["../Cargo.toml", "../client/web/Cargo.toml"];
    let metadata = workspaces.map(|it| MetadataCommand::new().manifest_path(it).no_deps().exec());
    let packages = metadata.into_iter().flat_map(|it| it.unwrap().packages);
    let needs = |package: &cargo_metadata::Package| {
        let built = package.dependencies.iter().filter(|it| it.kind != DependencyKind::Development);
        built.map(|it| it.name.clone()).collect()
    };
    packages.map(|package| (package.name.to_string(), needs(&package))).collect()
}

/// Every crate that building one package on this platform would build.
fn built_for(package: &str) -> BTreeSet<String> {
    let mut tree = std::process::Command::new(env!("CARGO"));
    tree.args(["tree", "--locked", "--edges", "normal,build", "--prefix", "none", "-p", package]);
    let output = tree.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

#[test]
fn packages_depend_on_each_other_only_as_the_architecture_says() {
    let allowed: BTreeMap<&str, &[&str]> = BTreeMap::from([
        ("deepwarren-protocol", &[][..]),
        ("deepwarren-art", &[]),
        ("deepwarren-sim", &["protocol"]),
        ("deepwarren-tls", &[]),
        ("deepwarren-sdk", &["protocol", "tls"]),
        ("deepwarren-bot", &["sdk"]),
        ("deepwarren-files", &["art", "sim"]),
        ("deepwarren-server", &["art", "files", "protocol", "sim", "tls"]),
        ("deepwarren-agent", &["art", "core", "sdk"]),
        ("deepwarren-native", &["agent", "bot", "files", "sdk", "sim"]),
        ("deepwarren-core", &["art", "sdk"]),
        ("deepwarren", &["art", "bot", "core", "sdk", "server"]),
        ("deepwarren-web", &["art", "core", "sdk"]),
        ("deepwarren-bundle", &[]),
        ("deepwarren-bench", &[]),
        ("deepwarren-balance", &["bot", "files", "sdk", "sim"]),
        ("deepwarren-tests", &["art", "bot", "sdk", "server"]),
    ]);
    let declared = declared();
    assert_eq!(declared.len(), allowed.len());
    for (package, needs) in &declared {
        for ours in needs.iter().filter_map(|name| name.strip_prefix("deepwarren-")) {
            assert!(allowed[package.as_str()].contains(&ours), "{package} must not use {ours}");
        }
    }
}

#[test]
fn the_sim_has_no_runtime_and_a_host_builds_no_graphics() {
    for (package, needed, forbidden) in [
        ("deepwarren-sim", "noise", &["tokio", "rayon", "mio", "getrandom"][..]),
        ("deepwarren-server", "axum", &["ggez", "wgpu", "winit"]),
        ("deepwarren-core", "toml", &["ggez", "winit", "deepwarren-server", "deepwarren-sim"]),
        ("deepwarren-agent", "toml", &["deepwarren-sim"]),
        ("deepwarren-bot", "tokio", &["ggez", "deepwarren-sim"]),
    ] {
        let built = built_for(package);
        assert!(built.contains(needed));
        assert!(forbidden.iter().all(|it| !built.contains(*it)), "{package} builds {built:?}");
    }
}

#[test]
fn every_example_in_the_protocol_page_is_a_message_exactly_as_the_types_write_it() {
    let blocks = PROTOCOL_PAGE.split("```json\n").skip(1);
    let examples: Vec<_> = blocks.flat_map(|it| it.split("```").next().unwrap().lines()).collect();
    assert!(examples.len() > 30);
    for example in examples {
        let written: Value = serde_json::from_str(example).unwrap();
        let as_client =
            serde_json::from_str::<ClientMessage>(example).and_then(serde_json::to_value);
        let as_server =
            serde_json::from_str::<ServerMessage>(example).and_then(serde_json::to_value);
        assert!([as_client, as_server].into_iter().flatten().any(|it| it == written), "{example}");
    }
}

#[test]
fn the_protocol_page_names_every_message_field_and_code() {
    fn gather(schema: &Value, words: &mut BTreeSet<String>) {
        words.extend(schema["const"].as_str().map(str::to_owned));
        words
            .extend(schema["properties"].as_object().into_iter().flat_map(|it| it.keys().cloned()));
        match schema {
            Value::Object(parts) => parts.values().for_each(|part| gather(part, words)),
            Value::Array(parts) => parts.iter().for_each(|part| gather(part, words)),
            _ => {}
        }
    }
    let mut words = BTreeSet::new();
    gather(&serde_json::from_str(&json_schema()).unwrap(), &mut words);
    assert!(words.contains("cave_in") && words.contains("max_rounds"));
    words.retain(|word| {
        !["`", "\""].iter().any(|q| PROTOCOL_PAGE.contains(&format!("{q}{word}{q}")))
    });
    assert!(words.is_empty(), "not described: {words:?}");
}
