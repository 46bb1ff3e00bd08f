//! The tasks that look at one position of a study, and what they find.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::lines::{line_moves, score_text, share_text};
use crate::{
    app::{
        task::Part,
        view::{Explained, LineMove, Trap},
    },
    chess::{
        board::Move,
        game::{Game, san},
    },
    coach::{
        Analyst,
        study::{Players, Slip, best_lines},
    },
    engine::search::{Limits, Line, Signals},
};

pub(in crate::app) const TREND_RATINGS: [u32; 5] = [800, 1200, 1600, 2000, 2400];
const GLANCE_NODES: u64 = 30_000;
/// A board that is left open must not drain a battery.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);
const MAX_DEPTH: u32 = 50;
const LINE_PLIES: usize = 12;
const TRAP_PLIES: usize = 3;
/// While the moves are gone through, those that are done are told this often.
const MOVES_A_STEP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum Stage {
    /// A first score and the odds, at once. The other two follow it, side by side.
    Glance,
    Details,
    Deepen,
}

#[derive(Deserialize, Serialize)]
pub(in crate::app) struct Inquiry {
    pub(super) stage: Stage,
    pub(super) game: Game,
    pub(super) rating: u32,
    pub(super) character: Option<Part>,
    /// The moves to go through before the likeliest, in UCI notation.
    pub(super) first: Vec<String>,
    /// Any limit that was asked for.
    pub(super) nodes: Option<u64>,
}

#[derive(Deserialize, Serialize)]
pub(in crate::app) enum Finding {
    Lines(Lines),
    Moves(Vec<StudiedMove>),
    Explained(Box<Explained>),
    /// The stage is done.
    End,
}

/// Here and below, scores are for the side to move.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(in crate::app) struct Lines {
    pub depth: u32,
    pub best: Vec<(i32, Vec<LineMove>)>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(in crate::app) struct StudiedMove {
    pub san: String,
    pub uci: String,
    pub share: f32,
    pub trend: Vec<f32>,
    /// Its score, and the points of winning chance that the reply gives away on average.
    pub prospect: Option<(i32, f32)>,
    /// The likely reply that gives away most, with the score after it.
    pub slip: Option<(i32, Trap)>,
}

impl Inquiry {
    #[cfg(target_family = "wasm")]
    pub fn is_brief(&self) -> bool {
        self.stage != Stage::Deepen
    }

    pub fn run(self, signals: &Signals, tell: &mut dyn FnMut(Finding)) {
        let players = || Players::new(self.character.as_ref().map(Part::personality));
        match self.stage {
            Stage::Glance => {
                let mut last = Lines::default();
                let limits = Limits { depth: Some(MAX_DEPTH), ..Limits::nodes(GLANCE_NODES) };
                best_lines(&self.game, &limits, signals, &mut |lines| last = self.lines(lines));
                tell(Finding::Lines(last));
                tell(Finding::Moves(self.shares(&mut players()).1));
            }
            Stage::Details => {
                if let Some(explained) = Explained::last_move(&self.game, self.rating, signals) {
                    tell(Finding::Explained(explained.into()));
                }
                self.go_through_moves(&mut players(), signals, tell);
            }
            Stage::Deepen => {
                let (depth, movetime) = (Some(MAX_DEPTH), Some(LONGEST_SEARCH));
                let limits = Limits { depth, movetime, nodes: self.nodes, ..Limits::NONE };
                best_lines(&self.game, &limits, signals, &mut |lines| {
                    tell(Finding::Lines(self.lines(lines)))
                });
            }
        }
        tell(Finding::End);
    }

    fn lines(&self, lines: &[Line]) -> Lines {
        let shown = |line: &Line| {
            let moves = &line.moves[..line.moves.len().min(LINE_PLIES)];
            (line.score.0, line_moves(self.game.position(), moves))
        };
        let depth = lines.iter().map(Line::depth).min().unwrap_or(0);
        Lines { depth, best: lines.iter().map(shown).collect() }
    }

    /// The likeliest first.
    fn shares(&self, players: &mut Players) -> (Vec<Move>, Vec<StudiedMove>) {
        let (mut moves, mut studied) = (Vec::new(), Vec::new());
        for odds in players.odds(&self.game, self.rating) {
            let (san, uci) = (san(self.game.position(), odds.mv), odds.mv.uci(false));
            let share = odds.probability as f32;
            moves.push(odds.mv);
            studied.push(StudiedMove { san, uci, share, ..StudiedMove::default() });
        }
        (moves, studied)
    }

    fn go_through_moves(
        &self,
        players: &mut Players,
        signals: &Signals,
        tell: &mut dyn FnMut(Finding),
    ) {
        let (moves, mut studied) = self.shares(players);
        for rating in TREND_RATINGS {
            let table = players.odds(&self.game, rating);
            for (one, mv) in studied.iter_mut().zip(&moves) {
                let odds = table.iter().find(|odds| odds.mv == *mv);
                one.trend.push(odds.map_or(0.0, |odds| odds.probability as f32));
            }
        }
        let (mut order, mut analyst) = (Vec::from_iter(0..moves.len()), Analyst::default());
        order.sort_by_key(|&place| !self.first.contains(&studied[place].uci));
        for step in order.chunks(MOVES_A_STEP).take_while(|_| !signals.is_stopped()) {
            for &place in step {
                let prospect =
                    players.prospect(&self.game, moves[place], self.rating, &mut analyst);
                studied[place].prospect = Some((prospect.score.0, prospect.gain));
                studied[place].slip = prospect
                    .slip
                    .map(|slip| (slip.punishment.score.0, self.trap(moves[place], &slip)));
            }
            tell(Finding::Moves(studied.clone()));
        }
    }

    fn trap(&self, mv: Move, Slip { reply, share, punishment }: &Slip) -> Trap {
        let position = self.game.position();
        let sequel = punishment.moves.iter().copied().take(TRAP_PLIES);
        let line = Vec::from_iter([mv, *reply].into_iter().chain(sequel));
        let (reply, share) = (san(&position.after(mv), *reply), share_text(*share));
        let outcome = match punishment.score.mate() {
            Some(moves) => format!("{} mates in {moves}", position.turn()),
            None => format!("the score goes to {}", score_text(punishment.score, position.turn())),
        };
        let sentence = format!(
            "{} sets a trap: {share} of the time the answer is {reply}, and {outcome}.",
            san(position, mv)
        );
        Trap { sentence, moves: line_moves(position, &line) }
    }
}
