//! `understudy play`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{
    Done, Failure,
    arguments::{LimitFlags, NamedPlayer, PlayerFlags, PositionFlags, Setup},
    input::InputFlags,
    store::{self, ProfileFlag},
    terminal::{ScreenFlags, close, is_terminal},
};
use crate::{
    app::{
        Action, Config, Id, Place, Player, Refusal, Reply, Sides, Start, TimeControl, view::Page,
    },
    chess::{
        board::{Color, Handicap, Position},
        game::Game,
        openings::find_line,
        pgn::{Reader, Record},
    },
    engine::search::Limits,
    host::{database::Database, personalities::player, runtime::Runtime},
    ui::terminal::Connection,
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
  understudy play --personality Quixote --odds queen
  understudy play game.pgn
  understudy play --resume ID")]
pub(super) struct Play {
    /// A PGN file to go on with, or to look through
    #[arg(conflicts_with_all = ["fen", "chess960"])]
    file: Option<PathBuf>,
    /// Which game of that file
    #[arg(long, value_name = "NUMBER", default_value_t = 1, requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    game: u32,
    /// Go on with a stored game, or look through a finished one; `understudy games list` gives the ids
    #[arg(long, value_name = "ID", conflicts_with_all = [
        "file", "personality", "skill", "elo", "color", "clock", "two_players", "watch", "fen",
        "chess960", "moves", "opening", "odds", "tutor", "no_resign",
    ])]
    resume: Option<Id>,
    #[command(flatten)]
    profile: ProfileFlag,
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
    /// The opponent starts without this man, which makes the game unrated
    #[arg(long, value_name = "PIECE", ignore_case = true, value_parser = handicap(), conflicts_with_all = [
        "file", "fen", "chess960", "moves", "opening", "two_players", "watch",
    ])]
    odds: Option<Handicap>,
    /// Warn before a blunder stands, which makes the game unrated
    #[arg(long, conflicts_with = "watch")]
    tutor: bool,
    /// The opponent never resigns, so that you can give the mate
    #[arg(long)]
    no_resign: bool,
    #[command(flatten)]
    screen: ScreenFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

fn handicap() -> impl TypedValueParser<Value = Handicap> {
    PossibleValuesParser::new(Handicap::ALL.map(Handicap::name)).try_map(|name| {
        let named = Handicap::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(&name));
        named.ok_or("it is no piece")
    })
}

/// A game to start.
struct Source {
    record: Record,
    /// Whether saving the game over its file would lose nothing.
    is_whole_file: bool,
}

impl Play {
    pub fn run(self) -> Done {
        // What is wrong with the flags is told before the store is touched.
        let mut source = match &self.file {
            Some(path) => self.read(path)?,
            None => self.set_up()?,
        };
        let has_players = self.file.is_none() || self.chooses_players();
        let players = has_players.then(|| self.players()).transpose()?;
        if let Some((handicap, players)) = self.odds.zip(players.as_ref()) {
            let giver = if players.white == Player::You { Color::Black } else { Color::White };
            source.record = Record::of(&Game::new(handicap.start(giver)));
        }
        let mut connection = self.connect()?;
        let opened = match &self.resume {
            Some(id) => resume(&mut connection, id),
            None if self.screen.is_full() && !self.chooses_game() => Ok(()),
            None => self.start(&mut connection, source, players),
        };
        let done = opened.and_then(|()| self.screen.show(&mut connection));
        close(connection, done)
    }

    /// A script's game is not stored, unless it names something in the store.
    fn connect(&self) -> Done<Connection> {
        let config = Config {
            is_interactive: is_terminal(),
            pauses: is_terminal(),
            limits: self.limits.or(Limits::NONE),
            seed: self.opponent.seed,
            ..Config::default()
        };
        let in_memory = || Runtime::new(Database::in_memory(), config.clone(), None);
        if !is_terminal() && self.resume.is_none() && !self.profile.is_given() {
            return Ok(Connection::new(in_memory()?));
        }
        let connection = match store::open(&self.profile, config.clone()) {
            Err(Failure::Data(problem)) if self.resume.is_none() => {
                let mut connection = Connection::new(in_memory()?);
                connection.add_notice(format!(
                    "{problem} You can play, but nothing is kept unless you save it to a file."
                ));
                connection
            }
            runtime => Connection::new(runtime?),
        };
        connection.catch_signals();
        Ok(connection)
    }

    fn start(
        &self,
        connection: &mut Connection,
        source: Source,
        players: Option<Sides<Player>>,
    ) -> Done {
        for warning in &source.record.warnings {
            connection.add_notice(warning.clone());
        }
        let file = self.file.as_deref().and_then(|path| std::path::absolute(path).ok());
        let start = Start {
            record: source.record,
            is_from_file: self.file.is_some(),
            players,
            folder: file.and_then(|file| Some(file.parent()?.to_str()?.into())),
            clock: self.clock,
            has_tutor: self.tutor,
            characters_resign: !self.no_resign,
        };
        match (connection.act(Action::Start(start.into())), &self.file) {
            (Ok(Reply::Go { place: Place::Game { id } }), Some(path)) if source.is_whole_file => {
                connection.saved_files.add(&id, path);
                Ok(())
            }
            (Err(refusal @ Refusal::NewerGame(_)), Some(path)) => {
                Err(Failure::Data(format!("{}: {refusal}", path.display())))
            }
            (reply, _) => Ok(reply.map(drop)?),
        }
    }

    fn chooses_game(&self) -> bool {
        self.chooses_players()
            || self.file.is_some()
            || self.position.fen.is_some()
            || self.position.chess960
            || self.moves.is_some()
            || self.opening.is_some()
            || self.odds.is_some()
            || self.tutor
            || self.no_resign
            || self.clock.is_some()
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

    /// The position that the flags ask for.
    fn set_up(&self) -> Done<Source> {
        let moves = self.moves.as_deref().unwrap_or_default();
        let Setup { mut game, chess960 } = if self.position.chess960 && self.position.fen.is_none()
        {
            let fen = Some(Position::chess960_start(self.luck() % 960).to_string());
            PositionFlags { fen, chess960: true }.setup(moves)?
        } else {
            self.position.setup(moves)?
        };
        if let Some(name) = &self.opening {
            game = find_line(name).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        Ok(Source { record: Record { chess960, ..Record::of(&game) }, is_whole_file: false })
    }

    fn players(&self) -> Done<Sides<Player>> {
        let opponent = player(&self.opponent.settings()?, self.opponent.personality.as_deref());
        let (white, black) = match (&self.watch, self.color) {
            _ if self.two_players => return Ok(Player::two_people()),
            (Some(other), _) => {
                let NamedPlayer { settings, suffix } = self.opponent.entry(other)?;
                let source = other
                    .to_str()
                    .and_then(|text| text.strip_suffix(&suffix))
                    .map_or(&**other, Path::new);
                (opponent, player(&settings, Some(source)))
            }
            (None, Some(Side::Black)) => (opponent, Player::You),
            (None, Some(Side::Random)) if self.luck() % 2 == 1 => (opponent, Player::You),
            _ => (Player::You, opponent),
        };
        Ok(Sides { white, black })
    }

    fn luck(&self) -> u64 {
        if self.opponent.seed == 0 { rand::random() } else { self.opponent.seed }
    }
}

fn resume(connection: &mut Connection, id: &Id) -> Done {
    connection.go(Place::Game { id: id.clone() });
    match &connection.view().page {
        Page::Missing { text } => Err(Failure::data(text)),
        _ => Ok(()),
    }
}
