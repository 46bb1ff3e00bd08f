//! The files that commands write. None is ever one of a command's inputs.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use same_file::Handle;

use super::{Done, Failure, failure::note};
use crate::{chess::text::printable, host::files};

/// A file to be written, or stdout for `-`. It is checked before the work is done.
pub(super) struct Output<'a> {
    path: &'a Path,
    replaces: bool,
}

impl<'a> Output<'a> {
    pub fn check(path: &'a Path, force: bool, inputs: &[impl AsRef<Path>]) -> Done<Self> {
        let output = Self { path, replaces: force };
        if output.is_stdout() {
            inputs.iter().try_for_each(|input| check_stdout(input.as_ref()))?;
            return Ok(output);
        }
        let own = regular_file(path);
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
        let name = path.display();
        Err(Failure::Data(match folder {
            Some(folder) => format!("there is no folder {}", folder.display()),
            None if path.is_dir() => format!("{name} is a folder"),
            None if own.is_some()
                && inputs.iter().any(|input| regular_file(input.as_ref()) == own) =>
            {
                format!("{name} is also read by this command: choose another name")
            }
            None if path.symlink_metadata().is_ok() && !force => {
                format!("{name} exists: choose another name, or add --force")
            }
            None => return Ok(output),
        }))
    }

    pub fn is_stdout(&self) -> bool {
        self.path == "-"
    }

    pub fn write(&self, content: &str) -> Done {
        if self.is_stdout() {
            return Ok(io::stdout().write_all(content.as_bytes())?);
        }
        let write = if self.replaces { files::replace } else { files::create };
        write(self.path, content.as_bytes()).map_err(|error| self.failure(&error))
    }

    /// Starts the file empty, to be added to.
    pub fn start(self) -> Done<Appender<'a>> {
        if self.is_stdout() {
            return Ok(Appender { output: self, file: None });
        }
        // The reader of a named pipe would take a close for the end.
        if !files::is_special(self.path) {
            self.write("")?;
        }
        let file =
            File::options().write(true).open(self.path).map_err(|error| self.failure(&error))?;
        Ok(Appender { output: self, file: Some(file) })
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Data(format!("{}: {error}", self.path.display()))
    }
}

pub(super) struct Appender<'a> {
    output: Output<'a>,
    file: Option<File>,
}

impl Appender<'_> {
    /// Adds all of the text or, as on a full disk, none of it.
    pub fn append(&mut self, text: &str) -> Done {
        let Some(file) = &mut self.file else { return self.output.write(text) };
        let length = file.metadata().map(|metadata| metadata.len());
        file.write_all(text.as_bytes()).map_err(|error| {
            length.and_then(|length| file.set_len(length)).ok();
            self.output.failure(&error)
        })
    }
}

/// Prints a command's summary: on stderr, if stdout carries the file that it has made.
pub(super) fn summarise(lines: &[String], is_stdout_taken: bool) -> Done {
    for line in lines {
        if is_stdout_taken { note(line) } else { writeln!(io::stdout(), "{}", printable(line))? }
    }
    Ok(())
}

/// Refuses an input that stdout has been sent to, as in `analyse a.pgn >> a.pgn`.
pub(super) fn check_stdout(input: &Path) -> Done {
    match regular_file(input) {
        Some(input) if Handle::stdout().is_ok_and(|stdout| stdout == input) => Err(Failure::Data(
            "the output goes to a file that this command reads: choose another".into(),
        )),
        _ => Ok(()),
    }
}

/// What tells a file from all others, by whatever name. Opening a named pipe would wait.
fn regular_file(path: &Path) -> Option<Handle> {
    let handle = if path == "-" {
        Handle::stdin()
    } else {
        path.is_file().then(|| Handle::from_path(path))?
    };
    handle
        .ok()
        .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
