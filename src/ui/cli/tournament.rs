//! `understudy tournament`

use std::path::{Path, PathBuf};

use super::{
    Done, Failure,
    arguments::{LimitFlags, NamedPlayer, PlayerFlags},
    crosstable::Crosstable,
    json::line,
    output::{Output, summarise},
    progress::ProgressDisplay,
};
use crate::{
    app::tournament::{self, Entrant},
    chess::pgn::Record,
    engine::{controller::Settings, search::Limits},
};

const NODES_PER_MOVE: u64 = 100_000;
const MAX_PLAYERS: usize = 64;

/// Hold a round robin or a knockout between personalities
#[derive(clap::Args)]
#[command(after_help = "\
--skill and --elo set the strength of the players that have no @ of their own. Unless a limit is
given, a move takes at most 100,000 nodes. --seed repeats a tournament, unless --movetime is given.

Examples:
  understudy tournament Tal Petrosian@1800 Napoleon@5
  understudy tournament Tal Fischer Morphy Polgar --knockout --games 6 --pgn cup.pgn")]
pub(super) struct Tournament {
    /// A name or a personality file, with @RATING or @LEVEL after it if you like; 2 to 64 of them
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<PathBuf>,
    /// Games for each pairing, with colours alternating
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The loser of each match goes out
    #[arg(long)]
    knockout: bool,
    /// Players give up lost games, as people of their rating do
    #[arg(long)]
    resign: bool,
    /// Write each game to this file as it ends; with - to stdout, and the table to stderr
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "pgn")]
    force: bool,
    #[command(flatten)]
    defaults: PlayerFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Tournament {
    pub fn run(self) -> Done {
        let mut entrants = self.entrants()?;
        for entrant in &mut entrants {
            // Remarks take time to judge, and only the PGN shows them.
            entrant.settings.commentary = self.pgn.is_some();
        }
        let tournament = tournament::Tournament {
            entrants,
            resigning: self.resign,
            games: self.games as usize,
            limits: self.limits.or(Limits::nodes(NODES_PER_MOVE)),
            seed: if self.defaults.seed == 0 {
                rand::random_range(1..1_000_000)
            } else {
                self.defaults.seed
            },
        };
        let output = self
            .pgn
            .as_deref()
            .map(|path| Output::check(path, self.force, &self.personality_files()))
            .transpose()?;
        let is_stdout_taken = output.as_ref().is_some_and(Output::is_stdout);
        let mut pgn = output.map(Output::start).transpose()?;
        let count = tournament.entrants.len();
        let planned = tournament.games * (count - 1) * if self.knockout { 2 } else { count } / 2;
        let (mut progress, mut played) = (ProgressDisplay::new(), 0);
        progress.show("Playing", 0, Some(planned));
        let listen = &mut |record: &Record| {
            played += 1;
            progress.show("Playing", played, Some(planned.max(played)));
            let mut record = record.clone();
            record.tags.set("Date", chrono::Local::now().format("%Y.%m.%d"));
            pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(&record.to_string()))
        };
        let standings = if self.knockout {
            tournament.knockout(listen)
        } else {
            tournament.round_robin(listen)
        }?;
        drop(progress);
        let table = Crosstable::new(&tournament, &standings);
        summarise(
            &if self.json { vec![line(&table.describe())] } else { table.tell() },
            is_stdout_taken,
        )
    }

    fn personality_files(&self) -> Vec<&Path> {
        let mut files = Vec::new();
        for player in self.players.iter().chain(&self.defaults.personality) {
            files.push(player.as_path());
            files.extend(
                player
                    .to_str()
                    .and_then(|text| text.rsplit_once('@'))
                    .map(|(name, _)| Path::new(name)),
            );
        }
        files
    }

    fn entrants(&self) -> Done<Vec<Entrant>> {
        let players: Vec<_> = self.players.iter().chain(&self.defaults.personality).collect();
        if !(2..=MAX_PLAYERS).contains(&players.len()) {
            return Err(Failure::Usage(format!(
                "a tournament needs from 2 to {MAX_PLAYERS} players"
            )));
        }
        let mut entrants: Vec<Entrant> = Vec::new();
        for player in players {
            let NamedPlayer { settings, suffix } = self.defaults.entry(player)?;
            let plain = format!("{}{suffix}", settings.personality.name());
            let mut names = std::iter::once(plain.clone())
                .chain((2..).map(|number| format!("{plain} ({number})")));
            let name = names
                .find(|name| entrants.iter().all(|other| other.name != *name))
                .unwrap_or_default();
            entrants.push(Entrant {
                name,
                settings: Settings { move_overhead: Default::default(), ..settings },
            });
        }
        Ok(entrants)
    }
}
