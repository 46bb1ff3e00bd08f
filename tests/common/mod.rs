//! Runs the real program.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_understudy");

/// Keeps the personalities of whoever runs the tests out of them.
const NO_FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data");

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
    run_in(Path::new(NO_FOLDER), arguments, input)
}

/// With this data folder.
pub fn run_in(folder: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let mut child = Command::new(PROGRAM)
        .env("UNDERSTUDY_DATA_DIR", folder)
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

/// A UCI engine that is spoken to line by line.
pub struct Dialogue {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Dialogue {
    pub fn start() -> Self {
        let mut command = Command::new(PROGRAM);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn send(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// All that it says up to the end of a line that starts so.
    pub fn read_until(&mut self, start: &str) -> String {
        let mut said = String::new();
        while !said.lines().last().is_some_and(|line| line.starts_with(start)) {
            assert_ne!(self.output.read_line(&mut said).unwrap(), 0, "{said}");
        }
        said
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// A path in the suites, tables and samples that the opt-in tests read.
pub fn data(path: &str) -> PathBuf {
    let folder = std::env::var_os("UNDERSTUDY_TEST_DATA").map(PathBuf::from);
    folder.unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("data")).join(path)
}
