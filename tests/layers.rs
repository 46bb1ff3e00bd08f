//! The table of layers in docs/architecture.md is true.

use std::{fs, path::Path};

/// The source of a module, without its tests, which may reach for anything.
fn source(path: &Path) -> String {
    if path.is_dir() {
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
    modules.retain(|module| !module.is_empty());
    modules
}

#[test]
fn every_module_imports_only_from_rows_above_its_own() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.split("\n## ").next().unwrap().lines().filter(|line| line.starts_with("| `"));
    let rows: Vec<&str> = rows.map(|row| row.split('|').nth(1).unwrap()).collect();
    let row = |module: &str| {
        rows.iter()
            .position(|row| row.contains(&format!("`{module}`")))
            .unwrap_or_else(|| panic!("{module} has no row"))
    };
    for entry in fs::read_dir(root.join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "main", "bin"].contains(&module) {
            for import in imports(&source(&path)) {
                assert!(import == module || row(import) < row(module), "{module} imports {import}");
            }
        }
    }
}
