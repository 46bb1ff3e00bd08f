//! `understudy play`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use super::{
    Done, Failure,
    arguments::{LimitFlags, NamedPlayer, PlayerFlags, PositionFlags, Setup},
    failure::note,
    input::InputFlags,
};
use crate::{
    app::play::{Config, LiveGame, Opened, Seat, Store, TimeControl},
    chess::{
        board::Position,
        openings::find_line,
        pgn::{GameResult, Reader, Record},
    },
    engine::{controller::Settings, persona::Personality, search::Limits},
    ui::terminal::{
        Console, line_mode,
        screen::{self, Look, Start, Theme},
    },
};

/// Play in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
With no opponent, position or file it starts with a menu. Your games and record are kept in your
data folder, or in UNDERSTUDY_DATA_DIR if that is set.

Examples:
  understudy play
  understudy play --personality Napoleon --skill 3 --color black --clock 5+3
  understudy play --personality Tal --watch Petrosian
  understudy play --personality Holmes --opening Najdorf --tutor
  understudy play game.pgn")]
pub(super) struct Play {
    /// A PGN file to go on with, or to look through
    #[arg(conflicts_with_all = ["fen", "chess960"])]
    file: Option<PathBuf>,
    /// Which game of that file
    #[arg(long, value_name = "NUMBER", default_value_t = 1, requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    game: u32,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    opponent: PlayerFlags,
    /// Your side [default: white]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Minutes for the game, plus seconds for each move
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<TimeControl>,
    /// Two people play each other
    #[arg(long, conflicts_with_all = ["personality", "skill", "elo", "color", "watch"])]
    two_players: bool,
    /// Watch this personality play Black against --personality; it may end in @RATING or @LEVEL
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "color")]
    watch: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// Start after these moves, in SAN or UCI notation
    #[arg(long, conflicts_with = "file")]
    moves: Option<String>,
    /// Start from this opening: a name such as "Najdorf", or a code such as B90
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "fen", "chess960", "moves"])]
    opening: Option<String>,
    /// Warn before a blunder stands, which makes the game unrated
    #[arg(long, conflicts_with = "watch")]
    tutor: bool,
    /// The opponent never resigns, so that you can give the mate
    #[arg(long)]
    no_resign: bool,
    #[command(flatten)]
    screen: ScreenFlags,
}

/// How the terminal is used.
#[derive(clap::Args)]
pub(super) struct ScreenFlags {
    /// One move or command a line, for screen readers; so too when input or output is piped
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// The board's colours
    #[arg(long, default_value = "wood", ignore_case = true)]
    theme: Theme,
}

impl ScreenFlags {
    pub fn is_full(&self) -> bool {
        !self.plain && is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
    }

    pub fn look(&self) -> Look {
        let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Look { theme: has_colour.then_some(self.theme), is_ascii: self.ascii }
    }
}

fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

struct Source {
    record: Record,
    /// Whether saving the game over its file would lose nothing.
    is_whole_file: bool,
}

impl Play {
    pub fn run(self) -> Done {
        let config = Config {
            is_interactive: is_terminal(),
            pauses: is_terminal(),
            limits: self.limits.or(Limits::NONE),
            seed: self.opponent.seed,
            ..Config::default()
        };
        let source = self.file.as_deref().map(|path| self.read(path)).transpose()?;
        let may_save = source.as_ref().is_some_and(|source| source.is_whole_file);
        let Opened { mut live, warnings } =
            self.open(source.map(|source| source.record), &config)?;
        live.has_tutor = self.tutor;
        live.bots_resign &= !self.no_resign;
        let mut console = Console::new(live);
        console.saved_to.extend(self.file.clone().filter(|_| may_save));
        let mut store = is_terminal().then(Store::locate).flatten();
        store.iter_mut().for_each(|store| store.recover(&config));
        if !self.screen.is_full() {
            warnings.iter().for_each(|warning| note(warning));
            return Ok(line_mode::run(console, store, io::stdin().lock(), io::stdout())?);
        }
        let skips_menu = self.chooses_players()
            || self.file.is_some()
            || self.position.fen.is_some()
            || self.position.chess960
            || self.moves.is_some()
            || self.opening.is_some()
            || self.tutor
            || self.no_resign
            || self.clock.is_some();
        let start = if skips_menu { Start::Game(console.into()) } else { Start::Menu };
        Ok(screen::run(start, warnings, store, config, self.screen.look())?)
    }

    fn chooses_players(&self) -> bool {
        let PlayerFlags { personality, skill, elo, .. } = &self.opponent;
        personality.is_some()
            || skill.is_some()
            || elo.is_some()
            || self.color.is_some()
            || self.watch.is_some()
            || self.two_players
    }

    fn read(&self, path: &Path) -> Done<Source> {
        let input = self.input.open(path)?;
        let mut games = Reader::new(input.reader);
        let record = games
            .record(self.game as usize)
            .map_err(|problem| Failure::Data(format!("{}: {problem}", input.name)))?;
        let is_alone = self.game == 1 && games.next().is_none();
        Ok(Source {
            is_whole_file: is_alone && input.is_plain && record.warnings.is_empty() && path != "-",
            record,
        })
    }

    /// The game that the flags ask for.
    fn open(&self, record: Option<Record>, config: &Config) -> Done<Opened> {
        let (Some(path), Some(mut record)) = (&self.file, record) else {
            let moves = self.moves.as_deref().unwrap_or_default();
            let Setup { mut game, chess960 } =
                if self.position.chess960 && self.position.fen.is_none() {
                    let fen = Some(Position::chess960_start(self.luck() % 960).to_string());
                    PositionFlags { fen, chess960: true }.setup(moves)?
                } else {
                    self.position.setup(moves)?
                };
            if let Some(name) = &self.opening {
                game = find_line(name).map_err(|error| Failure::Usage(error.to_string()))?;
            }
            let record = Record { chess960, ..Record::of(&game) };
            let mut live = LiveGame::new(record, self.seats()?, self.clock, config.clone());
            live.keep_opening();
            return Ok(Opened { live, warnings: Vec::new() });
        };
        let failure = |problem: String| Failure::Data(format!("{}: {problem}", path.display()));
        let warnings = record.warnings.clone();
        let restored = LiveGame::restore(&record, config).map_err(failure)?;
        let seats = match restored {
            Some(mut restored) if !self.chooses_players() && self.clock.is_none() => {
                restored.warnings.extend(warnings);
                return Ok(restored);
            }
            _ if self.chooses_players() || record.result == GameResult::Unknown => self.seats()?,
            _ => Seat::people_of(&record.tags),
        };
        if self.chooses_players() {
            // Choosing players for a game that was resigned means playing it on.
            record.result = GameResult::Unknown;
        }
        Ok(Opened { live: LiveGame::new(record, seats, self.clock, config.clone()), warnings })
    }

    fn seats(&self) -> Done<[Seat; 2]> {
        let seat = |settings: Settings, source: Option<&Path>| {
            Seat::engine(settings, source.and_then(Personality::file_of))
        };
        let opponent = seat(self.opponent.settings()?, self.opponent.personality.as_deref());
        Ok(match (&self.watch, self.color) {
            _ if self.two_players => Seat::two_people(),
            (Some(other), _) => {
                let NamedPlayer { settings, suffix } = self.opponent.entry(other)?;
                let source = other
                    .to_str()
                    .and_then(|text| text.strip_suffix(&suffix))
                    .map_or(&**other, Path::new);
                [opponent, seat(settings, Some(source))]
            }
            (None, Some(Side::Black)) => [opponent, Seat::You],
            (None, Some(Side::Random)) if self.luck() % 2 == 1 => [opponent, Seat::You],
            _ => [Seat::You, opponent],
        })
    }

    fn luck(&self) -> u64 {
        if self.opponent.seed == 0 { rand::random() } else { self.opponent.seed }
    }
}
