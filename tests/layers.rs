//! The table of layers in docs/architecture.md is true.

use std::{fs, path::Path};

const LAYERS: [&str; 7] = ["chess", "engine", "coach", "app", "host", "ui", "training"];

/// The source of a folder, without its tests, which may reach for anything.
fn source(path: &Path) -> String {
    if path.is_dir() && !path.ends_with("tests") {
        return fs::read_dir(path).unwrap().map(|entry| source(&entry.unwrap().path())).collect();
    }
    let is_code =
        path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs");
    let text = if is_code { fs::read_to_string(path).unwrap() } else { String::new() };
    text.split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

/// The first word of each path that starts with `crate::`.
fn imports(source: &str) -> Vec<&str> {
    fn word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut modules = Vec::new();
    for rest in source.split("crate::").skip(1) {
        modules.push(word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match depth {
                0 => break,
                1 if matches!(c, '{' | ',') => modules.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    modules
}

#[test]
fn every_layer_imports_only_from_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(fs::read_dir(&root).unwrap().count(), LAYERS.len() + ["lib.rs", "main.rs"].len());
    for (row, layer) in LAYERS.iter().enumerate() {
        for import in imports(&source(&root.join(layer))) {
            assert!(!LAYERS[row + 1..].contains(&import), "{layer} imports {import}");
        }
    }
}
