//! Finds one player's games in the files that a command is given, or among those that are stored.

use std::path::PathBuf;

use super::{
    Done, Failure,
    failure::note,
    games::for_each_row,
    input::{Input, InputFlags},
    progress::ProgressDisplay,
};
use crate::{
    chess::pgn::Reader,
    coach::{
        learn::{Collection, Kept, Player},
        library::Filter,
    },
    host::runtime::Runtime,
};

/// It tells on stderr of the first few games that are skipped or doubtful. With the number of
/// games in the files.
pub(super) fn find_player<G: Kept>(
    files: &[PathBuf],
    names: &[String],
    input: &InputFlags,
    progress: &mut ProgressDisplay,
) -> Done<(Player<G>, usize)> {
    let mut collection = Collection::new(names);
    for path in files {
        let Input { name, reader, .. } = input.open(path)?;
        let mut is_undecoded = false;
        for raw in Reader::new(reader) {
            let raw = raw.map_err(|error| Failure::Data(format!("{name}: {error}")))?;
            // The player's own name may be what cannot be read.
            if !is_undecoded && raw.has_undecoded_text() {
                is_undecoded = true;
                let advice =
                    "some text cannot be decoded: name the file's encoding with --encoding";
                progress.aside(|| note(&format!("warning: {name}: {advice}")));
            }
            collection.offer(&raw, &name);
            progress.show("Games read:", collection.games_seen, None);
        }
    }
    let games = collection.games_seen;
    let player = collection.player().map_err(Failure::Data)?;
    progress.aside(|| {
        player.errors.iter().for_each(|error| note(&format!("skipped: {error}")));
        player.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    });
    Ok((player, games))
}

/// Either side of the profile's finished games may be theirs. `None` if there are no such games.
pub(super) fn stored_player<G: Kept>(
    runtime: &mut Runtime,
    filter: &Filter,
    names: &[String],
) -> Done<Option<Player<G>>> {
    let (profile, mut finished) = (runtime.session().profile(), Vec::new());
    for_each_row(runtime, filter, |row| {
        finished.extend(row.finished.then_some(row.id));
        Ok(())
    })?;
    let mut collection = Collection::new(names);
    for id in finished.iter().rev() {
        let pgn = runtime.session().pgn(profile, id)?;
        for raw in Reader::new(pgn.as_bytes()) {
            collection.offer(&raw.map_err(Failure::data)?, id);
        }
    }
    (!finished.is_empty()).then(|| collection.player().map_err(Failure::Data)).transpose()
}
