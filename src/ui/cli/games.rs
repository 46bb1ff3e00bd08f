//! `understudy games`

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::{
    Done, Failure,
    failure::note,
    json::line,
    store::{ProfileFlag, act, with_store},
};
use crate::{
    app::{Action, Id, view::GameRow},
    chess::text::{counted, printable},
    host::runtime::Runtime,
};

const ROWS_AT_ONCE: usize = 1000;

/// List, export or remove your stored games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  understudy games list
  understudy games list --json --profile Ann
  understudy games export > my-games.pgn
  understudy play --resume ID")]
pub(super) struct Games {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    profile: ProfileFlag,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the games: the unfinished first, and the latest first in each part
    List {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Print games as PGN
    Export {
        /// From `understudy games list` [default: all, the oldest first]
        #[arg(value_name = "ID")]
        ids: Vec<Id>,
    },
    /// Remove games for good
    Remove {
        /// From `understudy games list`
        #[arg(value_name = "ID", required = true)]
        ids: Vec<Id>,
    },
}

impl Games {
    pub fn run(self) -> Done {
        with_store(&self.profile, |runtime| match self.command {
            Command::List { json } => list(runtime, json),
            Command::Export { ids } => export(runtime, ids),
            Command::Remove { ids } => remove(runtime, ids),
        })
    }
}

/// Visits the profile's games in the list's order, a page at a time, and returns their number.
pub(super) fn for_each_row(
    runtime: &mut Runtime,
    mut visit: impl FnMut(GameRow) -> Done,
) -> Done<usize> {
    let (session, mut count) = (runtime.session(), 0);
    loop {
        let rows = session.game_rows(session.profile(), count, ROWS_AT_ONCE)?;
        if rows.is_empty() {
            return Ok(count);
        }
        count += rows.len();
        rows.into_iter().try_for_each(&mut visit)?;
    }
}

fn list(runtime: &mut Runtime, is_json: bool) -> Done {
    let mut output = BufWriter::new(io::stdout());
    let describe = if is_json { json_row } else { text_row };
    let count = for_each_row(runtime, |row| Ok(writeln!(output, "{}", describe(&row))?))?;
    if count == 0 && !is_json {
        note("There are no games yet.");
    }
    Ok(output.flush()?)
}

fn json_row(row: &GameRow) -> String {
    line(&json!({
        "id": row.id,
        "white": row.white,
        "black": row.black,
        "result": row.result,
        "date": row.date,
        "source": row.source,
        "finished": row.finished,
        "rated": row.rated,
        "reviewed": row.reviewed,
        "rating_change": row.rating_change,
    }))
}

fn text_row(row: &GameRow) -> String {
    let GameRow { id, date, result, title, state, .. } = row;
    let change = row.rating_change.map_or(String::new(), |change| format!("{change:+}"));
    printable(&format!("{id:22}  {date:10}  {result:7} {change:>4}  {title}: {state}"))
}

/// A game that cannot be had does not keep the others back.
fn export(runtime: &mut Runtime, ids: Vec<Id>) -> Done {
    let session = runtime.session();
    let profile = session.profile();
    let ids = if ids.is_empty() { session.game_ids(profile)? } else { ids };
    let (mut output, mut skipped) = (BufWriter::new(io::stdout()), 0);
    for id in &ids {
        match session.pgn(profile, id) {
            Ok(pgn) => output.write_all(pgn.as_bytes())?,
            Err(refusal) if ids.len() == 1 => return Err(refusal.into()),
            Err(refusal) => {
                note(&format!("skipped: {id}: {refusal}"));
                skipped += 1;
            }
        }
    }
    output.flush()?;
    match skipped {
        0 => Ok(()),
        _ => Err(Failure::Data(format!("{} could not be exported", counted(skipped, "game")))),
    }
}

fn remove(runtime: &mut Runtime, mut ids: Vec<Id>) -> Done {
    ids.sort();
    ids.dedup();
    let count = ids.len();
    act(runtime, Action::RemoveGames { games: ids })?;
    Ok(writeln!(io::stdout(), "Removed {}.", counted(count, "game"))?)
}
