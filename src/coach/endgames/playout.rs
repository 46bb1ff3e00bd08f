//! Takes a player through one endgame.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{
    Endgame, Goal,
    judge::{after, best_move, is_won},
    reason::reason,
};
use crate::{
    chess::{
        board::{Color, Move, Position, Role},
        game::{Game, numbered_line, san},
        pgn::GameResult,
        text::counted,
    },
    coach::{Analyst, Review, attempt::Feedback, exercise::piece_hint},
};

/// A draw is held after this many of the player's moves.
const HELD_MOVES: usize = 20;
/// Whoever gives up is shown this many half-moves.
const SHOWN_PLIES: usize = 7;
/// In centipawns of material: a win is in hand with this lead, once as much has been gained.
const DECISIVE: i32 = 400;
/// In centipawns: a game was won with the first score, and spoiled once it fell below the second.
const SPOILED: [i32; 2] = [400, 150];

/// How far the player has come. Its steps search for up to about a second.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Playout {
    /// The player has the first move.
    pub game: Game,
    pub goal: Goal,
    pub name: String,
    pub idea: String,
    hints: usize,
    is_failed: bool,
    is_over: bool,
}

impl Playout {
    /// From one of its starts.
    pub fn new(endgame: &Endgame, rng: &mut impl Rng) -> Self {
        let start = endgame.starts().choose(rng).expect("a test finds starts for each").clone();
        Self::from_start(start, endgame.goal, &endgame.name, &endgame.idea)
    }

    pub fn from_start(start: Position, goal: Goal, name: &str, idea: &str) -> Self {
        let (game, name, idea) = (Game::new(start), name.into(), idea.into());
        Self { game, goal, name, idea, hints: 0, is_failed: false, is_over: false }
    }

    /// If this side had a won game and did not win it: from its last position that was still won.
    pub fn of_spoiled(review: &Review, side: Color, result: GameResult) -> Option<Self> {
        let scores = Vec::from_iter(review.scores().iter().map(|score| score.0 * side.sign()));
        let is_own = |&ply: &usize| review.moves[ply].side() == side;
        let ply = (0..review.moves.len()).filter(is_own).rfind(|&ply| scores[ply] >= SPOILED[0])?;
        if result.points(side)? == 1.0 || scores[ply..].iter().all(|&score| score >= SPOILED[1]) {
            return None;
        }
        let one = &review.moves[ply];
        let idea = format!(
            "You were still winning here at move {}, when you played {}, and from there it slipped. Look at what your opponent can still do.",
            one.before.move_number(),
            san(&one.before, one.mv)
        );
        Some(Self::from_start(one.before.clone(), Goal::Mate, "Win this won game", &idea))
    }

    pub fn side(&self) -> Color {
        self.game.positions()[0].turn()
    }

    fn attacker(&self) -> Color {
        if self.goal == Goal::Draw { !self.side() } else { self.side() }
    }

    /// What the player is asked.
    pub fn task(&self) -> String {
        let side = self.side();
        match self.goal {
            Goal::Mate => format!("{side} to move. Play it out to mate."),
            Goal::Win => {
                format!("{side} to move. Win: promote safely, take the last piece, or mate.")
            }
            Goal::Draw => format!("{side} to move. Hold the draw for {HELD_MOVES} moves."),
        }
    }

    /// Whether a move is wanted.
    pub fn is_open(&self) -> bool {
        !self.is_over
    }

    /// Whether the goal was reached unaided, once that is decided: a first wrong move or hint fails it.
    pub fn is_solved(&self) -> Option<bool> {
        (self.is_failed || self.is_over).then_some(!self.is_failed)
    }

    /// Whether a legal move keeps the win, or the draw if that is the goal.
    pub fn keeps_result(&self, mv: Move, analyst: &mut Analyst) -> bool {
        is_won(&after(&self.game, mv), self.attacker(), analyst) == (self.goal != Goal::Draw)
    }

    /// The toughest move of whoever is to move, while it is open.
    pub fn best_move(&self, analyst: &mut Analyst) -> Move {
        best_move(&self.game, self.attacker(), analyst)
    }

    /// Tries a legal move, and answers it. One that throws the result away is taken back.
    pub fn try_move(&mut self, mv: Move) -> Feedback {
        if self.is_over {
            return Feedback::done();
        }
        let mut analyst = Analyst::default();
        if !self.keeps_result(mv, &mut analyst) {
            return self.refuse(mv, &mut analyst);
        }
        let text = san(self.game.position(), mv);
        self.game.push(mv);
        self.hints = 0;
        if let Some(ending) = self.ending() {
            return Feedback::plain(format!("{text}. {ending}"));
        }
        let reply = self.best_move(&mut analyst);
        let answer = format!("{} answers {}.", !self.side(), san(self.game.position(), reply));
        self.game.push(reply);
        Feedback::plain(self.ending().map_or(answer.clone(), |ending| format!("{answer} {ending}")))
    }

    fn refuse(&mut self, mv: Move, analyst: &mut Analyst) -> Feedback {
        self.is_failed = true;
        let best = self.best_move(analyst);
        if best == mv || !self.keeps_result(best, analyst) {
            self.is_over = true;
            let gone = if self.goal == Goal::Draw { "draw" } else { "win" };
            let text = format!("No move keeps the {gone} any longer: it slipped away earlier.");
            return Feedback { text, is_wrong: true, arrow: None };
        }
        let (why, arrow) = reason(&self.game, mv, self.attacker(), analyst);
        Feedback { text: format!("{why} Try again."), is_wrong: true, arrow }
    }

    /// The piece first, and then the move.
    pub fn hint(&mut self) -> Feedback {
        if self.is_over {
            return Feedback::done();
        }
        let (mv, position) = (self.best_move(&mut Analyst::default()), self.game.position());
        (self.is_failed, self.hints) = (true, self.hints + 1);
        if self.hints == 1 {
            return Feedback::plain(format!("Hint: {}", piece_hint(position, mv)));
        }
        Feedback { text: format!("Hint: {}", san(position, mv)), is_wrong: false, arrow: Some(mv) }
    }

    /// Shows the next moves, and ends it.
    pub fn give_up(&mut self) -> Feedback {
        if self.is_over {
            return Feedback::done();
        }
        let (mut analyst, mut shown, mut line) = (Analyst::default(), self.clone(), Vec::new());
        while line.len() < SHOWN_PLIES
            && (line.is_empty() || shown.game.outcome_with_claims().is_none())
        {
            let mv = shown.best_move(&mut analyst);
            shown.game.push(mv);
            line.push(mv);
        }
        (self.is_failed, self.is_over) = (true, true);
        let text = format!("The way on is {}.", numbered_line(self.game.position(), &line));
        Feedback { text, is_wrong: false, arrow: Some(line[0]) }
    }

    /// Ends it if the game or the task is over, and says how.
    fn ending(&mut self) -> Option<String> {
        let (side, position) = (self.side(), self.game.position());
        let moves = self.game.moves().len().div_ceil(2);
        let text = match (self.game.outcome_with_claims(), self.goal) {
            (Some(outcome), _) if outcome.winner() == Some(side) => {
                format!("Well played: mate in {}.", counted(moves, "move"))
            }
            (Some(outcome), Goal::Draw) if outcome.winner().is_none() => {
                format!("Well held: it is a draw by {outcome}.")
            }
            (Some(outcome), _) => {
                self.is_failed = true;
                format!("The game has ended by {outcome}.")
            }
            (None, Goal::Draw) if position.has_bare_king(!side) => {
                "Well held: you can no longer lose.".into()
            }
            (None, Goal::Draw) if moves >= HELD_MOVES => {
                format!("Well held: after {moves} moves it is still a draw.")
            }
            (None, Goal::Win) if self.is_win_in_hand() => "Well played: the rest is easy.".into(),
            _ => return None,
        };
        self.is_over = true;
        Some(text)
    }

    /// After a move of the player's that keeps the win.
    fn is_win_in_hand(&self) -> bool {
        let (side, position) = (self.side(), self.game.position());
        let [first, lead] = [&self.game.positions()[0], position].map(|at| at.material_lead(side));
        let heavy = position.pieces(side, Role::Queen) | position.pieces(side, Role::Rook);
        let is_disarmed = position.non_pawn_pieces(!side).is_empty();
        position.turn() != side
            && !heavy.is_empty()
            && position.legal_moves().all(|mv| !position.is_noisy(mv))
            && (position.has_bare_king(!side)
                || lead >= first.max(0) + DECISIVE && (is_disarmed || lead > DECISIVE))
    }
}
