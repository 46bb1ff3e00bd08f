//! Obeys one command after another.

use std::time::{Duration, Instant};

use vampirc_uci::UciMessage;

use super::{
    command::{Command, TOO_LONG},
    go::Go,
    inbox::Inbox,
    options::{Options, declarations},
    output::{Remark, inform, send, send_billing, send_diagram, send_text},
};
use crate::{
    chess::{
        board::{Move, Position},
        game::{Game, parse_move},
        text::excerpt,
    },
    engine::{
        controller::{Event, StartingTime, wants_draw},
        persona::Personality,
        search::{Progress, Report, Signals, spare_time},
    },
};

/// Scripts send `quit` right behind `go perft`, so a count is given this long before it is stopped.
const PERFT_GRACE: Duration = Duration::from_secs(1);
/// Resigning and draws take searches of their own, where this much time is to spare.
const OFFER_TIME: Duration = Duration::from_millis(200);

pub(super) struct Session {
    options: Options,
    /// Or what was wrong with the last `position`.
    game: Result<Game, String>,
    latest_remark: Option<Remark>,
    starting_time: StartingTime,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            options: Options::default(),
            game: Ok(Game::default()),
            latest_remark: None,
            starting_time: StartingTime::default(),
        }
    }
}

impl Session {
    pub fn serve(mut self, inbox: &Inbox) {
        while let Some((command, signals)) = inbox.next() {
            match command {
                Command::Uci => identify(),
                Command::IsReady => send(&UciMessage::ReadyOk),
                Command::NewGame => {
                    self.options.engine.new_game();
                    self.latest_remark = None;
                    self.starting_time = StartingTime::default();
                }
                Command::SetOption { name, value } => {
                    self.options.set(&name, &value).unwrap_or_else(|problem| inform(&problem))
                }
                Command::Position(arguments) => {
                    self.set_game(read_position(&arguments, self.options.notation.chess960))
                }
                Command::LostPosition => self.set_game(Err(TOO_LONG.into())),
                Command::Show => self
                    .game()
                    .map_or_else(|problem| inform(&problem), |game| send_diagram(game.position())),
                Command::Go(go) => {
                    let line = self.go(&go, &signals);
                    inbox.finish_search();
                    self.options.notation.send_answer(&line);
                }
                Command::Perft(depth) => {
                    let total = self.perft(&depth, &signals);
                    inbox.finish_search();
                    total.map_or_else(
                        |problem| inform(&problem),
                        |total| send_text(&format!("\nNodes searched: {total}\n")),
                    );
                }
                Command::Refused(problem) => inform(&problem),
                Command::Stop | Command::PonderHit | Command::Quit | Command::Ignored => {}
            }
        }
    }

    fn set_game(&mut self, game: Result<Game, String>) {
        if let Err(problem) = &game {
            inform(&format!("bad position: {problem}"));
        }
        self.game = game;
    }

    fn game(&self) -> Result<&Game, String> {
        self.game.as_ref().map_err(|problem| format!("there is no position: {problem}"))
    }

    /// Returns the line to play, or none.
    fn go(&mut self, go: &Go, signals: &Signals) -> Vec<Move> {
        go.problems.iter().for_each(|problem| inform(problem));
        let moves = self.game().and_then(|game| search_moves(game.position(), &go.moves));
        let (Ok(game), Ok(moves)) = (&self.game, &moves) else {
            moves.inspect_err(|problem| inform(problem)).ok();
            signals.wait_for_release(go.infinite);
            return Vec::new();
        };
        let mut limits = go.limits(game.position().turn());
        limits.moves.clone_from(moves);
        limits.clock =
            limits.clock.map(|clock| self.starting_time.complete(clock, game.position().ply()));
        let gist = |report: &Report| (report.nodes, report.lines.first().map(|line| line.moves[0]));
        let (notation, mut last_reported) = (self.options.notation, None);
        let choice = self.options.engine.choose(game, &limits, signals, &mut |event| match event {
            Event::Progress(Progress::Iteration(report)) => {
                if last_reported.replace(gist(report)) != Some(gist(report)) {
                    notation.send_report(report, game.position());
                }
            }
            Event::Progress(Progress::Heartbeat(heartbeat)) => {
                notation.send_heartbeat(heartbeat);
                last_reported = None;
            }
            Event::Warning(problem) => inform(problem),
        });
        signals.wait_for_release(go.infinite);
        let decision = self.options.engine.commit(choice, &limits, signals);
        let settings = &self.options.engine.settings;
        let has_time =
            spare_time(&limits, settings.move_overhead).is_none_or(|time| time >= OFFER_TIME);
        let is_played = !go.infinite && !signals.is_stopped() && !settings.is_analysing;
        let may_offer = self.options.makes_offers && is_played && has_time;
        let offer = match decision.line().filter(|_| may_offer) {
            Some(_) if settings.resigns(game, limits.clock) => Some("resigns"),
            Some(line) if wants_draw(game, game.position().turn()) => {
                Some(if settings.offers_draw(game, line.score) {
                    "offers a draw"
                } else {
                    "would accept a draw"
                })
            }
            _ => None,
        };
        signals.pause(decision.pause);
        if let Some(offer) = offer {
            inform(&format!("Understudy {offer}"));
        }
        if let Some(remark) = &decision.remark {
            inform(&settings.personality.quote(remark));
            self.latest_remark =
                Some(Remark { speaker: settings.personality.name().into(), text: remark.clone() });
        }
        let is_billed = settings.commentary
            && *settings.personality != Personality::default()
            && !go.infinite
            && !settings.is_analysing;
        if is_billed {
            send_billing(settings.personality.name(), self.latest_remark.as_ref());
        }
        // Some clients take the score from the last line alone.
        if is_billed || last_reported != Some(gist(&decision.report)) {
            notation.send_report(&decision.report, game.position());
        }
        decision.report.lines.into_iter().next().map_or_else(Vec::new, |line| line.moves)
    }

    fn perft(&self, depth: &str, signals: &Signals) -> Result<u64, String> {
        let most = Position::MAX_PERFT_DEPTH;
        let depth = (depth.parse().ok().filter(|depth| *depth <= most)).ok_or_else(|| {
            format!("go perft needs a depth from 0 to {most}, not '{}'", excerpt(depth))
        })?;
        let (position, began) = (self.game()?.position(), Instant::now());
        if depth == 0 {
            return Ok(1);
        }
        let is_stopped = || signals.is_stopped() && began.elapsed() > PERFT_GRACE;
        position.perft_by_move(depth, is_stopped).try_fold(0, |total, (mv, count)| {
            if is_stopped() {
                return Err("perft was stopped".into());
            }
            send_text(&format!("{}: {count}", mv.uci(self.options.notation.chess960)));
            Ok(total + count)
        })
    }
}

fn identify() {
    send(&UciMessage::id_name(concat!("Understudy ", env!("CARGO_PKG_VERSION"))));
    send(&UciMessage::id_author("the Understudy authors"));
    declarations().for_each(|option| send(&UciMessage::Option(option)));
    send(&UciMessage::UciOk);
}

pub(super) fn read_position(arguments: &str, chess960: bool) -> Result<Game, String> {
    let mut words = arguments.split_whitespace();
    let start: Vec<&str> =
        words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
    let mut game = match &start[..] {
        [kind] if kind.eq_ignore_ascii_case("startpos") => Game::default(),
        [kind, fen @ ..] if kind.eq_ignore_ascii_case("fen") => Game::new(
            Position::from_fen(&fen.join(" "), chess960).map_err(|error| error.to_string())?,
        ),
        _ => {
            return Err(format!(
                "expected 'startpos' or 'fen FEN', and then 'moves', not '{}'",
                excerpt(&start.join(" "))
            ));
        }
    };
    for word in words {
        game.push(match word {
            "0000" if game.position().in_check() => {
                return Err("a null move cannot answer a check".into());
            }
            "0000" => Move::NONE,
            _ => read_move(game.position(), word)?,
        });
    }
    Ok(game)
}

/// Arena writes castling in Chess960 as `O-O`.
fn read_move(position: &Position, word: &str) -> Result<Move, String> {
    let castle = || {
        parse_move(position, word)
            .ok()
            .filter(|mv| mv.is_castle() && word.starts_with(['O', 'o', '0']))
    };
    (position.parse_uci(&word.to_ascii_lowercase()).or_else(castle)).ok_or_else(|| {
        format!("'{}' is not a legal move in UCI notation in {position}", excerpt(word))
    })
}

/// The legal moves among those of `searchmoves`.
fn search_moves(position: &Position, words: &[String]) -> Result<Vec<Move>, String> {
    let (moves, problems): (Vec<_>, Vec<_>) =
        words.iter().map(|word| read_move(position, word)).partition(Result::is_ok);
    if let Some(Err(problem)) = problems.first() {
        let problem = format!("searchmoves: {problem}");
        if moves.is_empty() {
            return Err(problem);
        }
        inform(&problem);
    }
    moves.into_iter().collect()
}
