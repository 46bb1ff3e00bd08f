//! `understudy completions` and `understudy man`

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, Done};

/// Print a script that completes commands in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  source <(understudy completions bash)")]
pub(super) struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Done {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "understudy", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  understudy man > understudy.1")]
pub(super) struct Manual {}

impl Manual {
    pub fn run(self) -> Done {
        let (mut program, output) =
            (Cli::command().disable_help_subcommand(true), &mut io::stdout());
        program.build();
        let page = Man::new(program.clone());
        for render in [
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ] {
            render(&page, output)?;
        }
        write_sections(&program, "UNDERSTUDY", output)
    }
}

/// One page holds every command, each as a section.
fn write_sections(parent: &Command, title: &str, output: &mut impl Write) -> Done {
    for command in parent.get_subcommands() {
        let (page, mut text) = (Man::new(command.clone()), Vec::new());
        for render in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ] {
            render(&page, &mut text)?;
        }
        let text = String::from_utf8_lossy(&text)
            .replace(".SH EXTRA", ".SH NOTES")
            .replace(".SH ", ".SS ");
        let title = format!("{title} {}", command.get_name().to_uppercase());
        write!(output, ".SH \"{title}\"\n{text}")?;
        write_sections(command, &title, output)?;
    }
    Ok(())
}
