//! Opening the stored data, for the commands that use it.

use super::{Done, Failure, failure::note, progress::ProgressDisplay};
use crate::{
    app::{Action, Client, Config, Focus, Place, Refusal, Reply, StoreError},
    host::{database::Database, runtime::Runtime},
};

/// Whose data is used.
#[derive(clap::Args, Default)]
pub(super) struct ProfileFlag {
    /// Whose games, rating and practice to use [default: the first in `understudy profiles`]
    #[arg(long, value_name = "NAME", global = true)]
    profile: Option<String>,
}

impl ProfileFlag {
    pub fn is_given(&self) -> bool {
        self.profile.is_some()
    }
}

/// A wrong name is bad usage, and the rest is bad data.
impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoProfile { .. }
            | Refusal::NoEndgame { .. }
            | Refusal::NoTheme(_)
            | Refusal::BadName
            | Refusal::BadAccount { .. }
            | Refusal::BadFilter { .. } => Self::Usage(refusal.to_string()),
            _ => Self::data(refusal),
        }
    }
}

/// It shows on stderr how far it has come with an earlier release's files.
fn database() -> Result<Database, StoreError> {
    let mut progress = ProgressDisplay::new();
    Database::open(&mut |done, total| progress.show("Taking in your games", done, Some(total)))
}

pub(super) fn open<Input: Send + 'static>(
    flag: &ProfileFlag,
    config: Config,
) -> Done<Runtime<Input>> {
    Ok(Runtime::new(database().map_err(Refusal::from)?, config, flag.profile.as_deref())?)
}

/// For a command that has no screen: the notices go to stderr, and the store is closed after it.
pub(super) fn with_store<T>(
    flag: &ProfileFlag,
    work: impl FnOnce(&mut Runtime) -> Done<T>,
) -> Done<T> {
    let mut runtime = open(flag, Config::default())?;
    let done = work(&mut runtime);
    for notice in runtime.session().take_notices() {
        note(&format!("warning: {notice}"));
    }
    let closed = runtime.close();
    let value = done?;
    closed?;
    Ok(value)
}

/// As the profile that the store was opened with.
pub(super) fn act(runtime: &mut Runtime, action: Action) -> Done<Reply> {
    let client = Client(0);
    runtime.focus(client, Focus::new(None, Place::Home, false));
    Ok(runtime.act(client, action)?)
}
