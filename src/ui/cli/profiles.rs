//! `understudy profiles`

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::PathBuf,
};

use serde_json::json;

use super::{
    Done, Failure,
    json::line,
    store::{ProfileFlag, act, with_store},
};
use crate::{
    app::{Action, ProfileSummary, Refusal, Reply},
    chess::text::{counted, printable},
    host::runtime::Runtime,
};

const MAX_BACKUP_BYTES: u64 = 1 << 30;

/// List, add, rename, back up or remove the profiles of those who share this computer
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Each profile has its own games, rating, practice and settings. Other commands use the first one,
or the one that --profile names.

Examples:
  understudy profiles
  understudy profiles add Ann
  understudy play --profile Ann
  understudy profiles backup Ann > ann.json
  understudy profiles restore ann.json
  understudy profiles reset Ann"
)]
pub(super) struct Profiles {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add a profile
    Add {
        /// What it is to be called
        name: String,
    },
    /// Give a profile another name
    Rename {
        /// Its name now
        name: String,
        /// What it is to be called
        new_name: String,
    },
    /// Write all that a profile holds to stdout, with your own personalities
    Backup {
        /// Which profile [default: the first]
        name: Option<String>,
    },
    /// Add what a backup holds, from here or from the site; nothing is removed
    Restore {
        /// The backup, or - for stdin
        file: PathBuf,
    },
    /// Start afresh: remove a profile's games, rating, reports and practice
    Reset(Target),
    /// Remove a profile, with all that it holds
    Remove(Target),
}

/// A profile whose games are to go.
#[derive(clap::Args)]
struct Target {
    /// Which profile
    name: String,
    /// Do it without asking
    #[arg(long)]
    force: bool,
}

impl Profiles {
    pub fn run(self) -> Done {
        with_store(&ProfileFlag::default(), |runtime| match self.command {
            Some(command) => {
                let text = command.run(runtime)?;
                Ok(writeln!(io::stdout(), "{text}")?)
            }
            None => list(&runtime.session().profiles()?, self.json),
        })
    }
}

impl Command {
    /// Returns what to say.
    fn run(self, runtime: &mut Runtime) -> Done<String> {
        let (action, text) = match self {
            Self::Add { name } => {
                let text = format!("Added {}.", name.trim());
                (Action::AddProfile { name }, text)
            }
            Self::Rename { name, new_name } => {
                let profile = find(runtime, &name)?;
                let text = format!("Renamed {} to {}.", profile.name, new_name.trim());
                (Action::RenameProfile { profile: profile.id, name: new_name }, text)
            }
            Self::Backup { name } => {
                let first = runtime.session().profile();
                let profile =
                    name.map_or(Ok(first), |name| runtime.session().find_profile(&name))?;
                (Action::BackUp { profile }, String::new())
            }
            Self::Restore { file } => {
                let read = || -> io::Result<Vec<u8>> {
                    let source: Box<dyn Read> = if file == *"-" {
                        Box::new(io::stdin())
                    } else {
                        Box::new(File::open(&file)?)
                    };
                    let mut bytes = Vec::new();
                    source.take(MAX_BACKUP_BYTES).read_to_end(&mut bytes).map(|_| bytes)
                };
                let bytes = read()
                    .map_err(|error| Failure::Data(format!("{}: {error}", file.display())))?;
                (Action::Restore(bytes), String::new())
            }
            Self::Reset(target) => {
                let profile = target.confirmed(runtime, "Reset")?;
                (Action::ResetProfile { profile: profile.id }, format!("Reset {}.", profile.name))
            }
            Self::Remove(target) => {
                let profile = target.confirmed(runtime, "Remove")?;
                let text = format!("Removed {}.", profile.name);
                (Action::RemoveProfile { profile: profile.id }, text)
            }
        };
        Ok(match act(runtime, action)? {
            Reply::Backup { text, .. } | Reply::Restored { text, .. } => text,
            _ => printable(&text),
        })
    }
}

impl Target {
    fn confirmed(&self, runtime: &mut Runtime, verb: &str) -> Done<ProfileSummary> {
        let profile = find(runtime, &self.name)?;
        if self.force {
            return Ok(profile);
        }
        let (name, games) = (printable(&profile.name), counted(profile.games, "game"));
        let loss = format!("{games}, the rating and the practice of {name}");
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            return Err(Failure::Data(format!("this destroys {loss}: add --force to do it")));
        }
        write!(io::stderr(), "This destroys {loss}. {verb} it? [y/N] ")?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        match &*answer.trim().to_lowercase() {
            "y" | "yes" => Ok(profile),
            _ => Err(Failure::data("nothing was changed")),
        }
    }
}

fn find(runtime: &mut Runtime, name: &str) -> Done<ProfileSummary> {
    let id = runtime.session().find_profile(name)?;
    let mut profiles = runtime.session().profiles()?.into_iter();
    Ok(profiles.find(|profile| profile.id == id).ok_or(Refusal::Gone)?)
}

fn list(profiles: &[ProfileSummary], is_json: bool) -> Done {
    let width = profiles.iter().map(|profile| profile.name.chars().count()).max().unwrap_or(0);
    for profile in profiles {
        let text = if is_json {
            line(&json!(profile))
        } else {
            let rating =
                profile.rating.map_or("no rating".into(), |rating| format!("rating {rating}"));
            let games = counted(profile.games, "game");
            printable(&format!("{:width$}  {rating:11}  {games}", profile.name))
        };
        writeln!(io::stdout(), "{text}")?;
    }
    Ok(())
}
