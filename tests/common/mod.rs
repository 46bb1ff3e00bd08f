//! Runs the real program.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_understudy");

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(arguments: &[&str]) -> Run {
    run_with(arguments, b"")
}

pub fn run_with(arguments: &[&str], input: &[u8]) -> Run {
    let mut child = Command::new(PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
    // The program may rightly end without reading everything.
    std::thread::spawn(move || stdin.write_all(&input).ok());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// What the program prints for a UCI script.
pub fn uci(script: &str) -> String {
    let run = run_with(&[], script.as_bytes());
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    run.stdout
}

/// A path in the suites, tables and samples that the opt-in tests read.
pub fn data(path: &str) -> PathBuf {
    let folder = std::env::var_os("UNDERSTUDY_TEST_DATA").map(PathBuf::from);
    folder.unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data")).join(path)
}
