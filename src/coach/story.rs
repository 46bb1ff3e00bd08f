//! How a game was decided, and which of its moves are worth a second look.

use super::{Kind, Review, ReviewedMove};
use crate::{
    chess::{board::Color, game::Outcome, pgn::GameResult},
    engine::{
        eval::winning_chance,
        tactics::{Judgement, Theme},
    },
};

/// Winning chances. A side is clearly ahead from the first, and stays so down to the second.
const AHEAD: f32 = 70.0;
const STILL_AHEAD: f32 = 60.0;
/// From this winning chance or less, the game is gone whatever is played.
const LOST: f32 = 15.0;
const MOST_MOMENTS: usize = 6;
const MOST_FINDS: usize = 2;
/// Inaccuracies fill a walk up to this many errors.
const FEWEST_ERRORS: usize = 2;
/// A mate in this many moves should be seen, and missing it weighs as much as a blunder.
const SHORT_MATE: i32 = 3;
const BLUNDER: f32 = 15.0;

/// A stretch of the game in which one side is clearly ahead. Its positions are counted in plies.
#[derive(Clone, Copy)]
struct Lead {
    side: Color,
    start: usize,
    /// The first position in which it is gone.
    end: Option<usize>,
}

impl Review {
    /// Two sentences on how the game was decided, told to this side or to an onlooker. The result
    /// counts only where the moves do not end the game.
    pub fn story(&self, side: Option<Color>, result: GameResult) -> String {
        let outcome = self.game.outcome();
        let result = outcome.map_or(result, |outcome| GameResult::of(outcome.winner()));
        let teller = Teller { review: self, reader: side, result };
        if self.moves.is_empty() {
            return "No move was played. There is nothing to review.".into();
        }
        if !self.is_whole() {
            return "The other side's moves are yet to be reviewed.".into();
        }
        let leads = self.leads();
        let [course, end] = match leads.split_last() {
            Some((&last, earlier)) if last.end.is_none() => teller.decided(last, earlier),
            _ => [teller.undecided(&leads), teller.open_end()],
        };
        format!("{}. {}.", capitalised(&course), capitalised(&end))
    }

    /// The plies, in order, of this side's costliest errors and best finds.
    pub fn key_moments(&self, side: Color) -> Vec<usize> {
        let own = || (0..self.moves.len()).filter(|&ply| self.moves[ply].side() == side);
        let mut finds: Vec<usize> = own().filter(|&ply| self.moves[ply].praise.is_some()).collect();
        finds.sort_by_key(|&ply| self.moves[ply].praise);
        finds.truncate(MOST_FINDS);

        let mut errors: Vec<usize> = own().filter(|&ply| self.moves[ply].matters()).collect();
        errors.sort_by(|&a, &b| self.moves[b].weight().total_cmp(&self.moves[a].weight()));
        let mut moments: Vec<usize> = Vec::new();
        for ply in errors {
            let one = &self.moves[ply];
            // One oversight that lasts for several moves is one lesson.
            let is_told = moments.iter().any(|&other| {
                other.abs_diff(ply) <= 4 && self.moves[other].best.first() == one.best.first()
            });
            let is_serious = one.judgement >= Some(Judgement::Mistake) || one.weight() >= BLUNDER;
            let room = if is_serious { MOST_MOMENTS - finds.len() } else { FEWEST_ERRORS };
            if !is_told && moments.len() < room {
                moments.push(ply);
            }
        }
        moments.extend(finds);
        moments.sort_unstable();
        moments
    }

    fn leads(&self) -> Vec<Lead> {
        let mut leads: Vec<Lead> = Vec::new();
        for (ply, score) in self.scores().into_iter().enumerate() {
            let chance = |side: Color| winning_chance(score.0 * side.sign());
            if let Some(lead) = leads.last_mut().filter(|lead| lead.end.is_none()) {
                if chance(lead.side) >= STILL_AHEAD {
                    continue;
                }
                lead.end = Some(ply);
            }
            let leader = Color::ALL.into_iter().find(|&side| chance(side) >= AHEAD);
            leads.extend(leader.map(|side| Lead { side, start: ply, end: None }));
        }
        leads
    }
}

impl ReviewedMove {
    /// Such as `18. Qh3??, which allowed a fork`.
    fn in_short(&self) -> String {
        let what = match self.explanation.as_ref().map(|explanation| explanation.kind) {
            None | Some(Kind::Positional) => return self.title(),
            Some(Kind::Allows(None)) => "lost material".into(),
            Some(Kind::Misses(None)) => "missed a win of material".into(),
            Some(Kind::Allows(Some(Theme::HangingPiece))) => "left a piece undefended".into(),
            Some(Kind::Allows(Some(theme))) => format!("allowed a {}", theme.name()),
            Some(Kind::Misses(Some(theme))) => format!("missed a {}", theme.name()),
        };
        format!("{}, which {what}", self.title())
    }

    fn matters(&self) -> bool {
        self.judgement.is_some() && self.chances()[0] > LOST
    }

    fn weight(&self) -> f32 {
        let mate = self.scores[0].mate().map(|moves| moves * self.side().sign());
        if matches!(mate, Some(1..=SHORT_MATE)) { self.loss.max(BLUNDER) } else { self.loss }
    }
}

struct Teller<'a> {
    review: &'a Review,
    reader: Option<Color>,
    result: GameResult,
}

impl Teller<'_> {
    /// For a game that ends with one side clearly ahead.
    fn decided(&self, lead: Lead, earlier: &[Lead]) -> [String; 2] {
        let (winner, loser) = (lead.side, !lead.side);
        let name = self.name(winner);
        let end = self.end_with(winner, &format!("{name} "));
        if lead.start == 0 {
            let course = format!("{} clearly ahead from the first position", self.was(winner));
            return [course, format!("that never changed, {end}")];
        }
        let course = match earlier {
            [] => format!("neither side was clearly ahead until move {}", self.number(lead.start)),
            [.., last] if earlier.iter().all(|one| one.side == last.side) => format!(
                "{} clearly ahead {}, but let it slip",
                self.was(last.side),
                self.since(earlier[0])
            ),
            _ => SWUNG.into(),
        };
        let since = earlier.last().and_then(|one| one.end).map_or(0, |end| end - 1);
        let turn = match self.culprit(loser, since..lead.start, lead.start) {
            Some(one) => {
                format!("the game turned on {} {}, {end}", self.whose(loser), one.in_short())
            }
            None => format!("{name} got on top step by step, {}", self.end_with(winner, "")),
        };
        [course, turn]
    }

    /// For a game that ends with neither side clearly ahead.
    fn undecided(&self, leads: &[Lead]) -> String {
        let Some(&lead @ Lead { side, start, end: Some(end) }) = leads.last() else {
            let is_clean = self.review.moves.iter().all(|one| one.judgement.is_none());
            let errors = if is_clean { ", and neither made an error" } else { "" };
            return format!("neither side was ever clearly ahead{errors}");
        };
        let slip = match self.culprit(side, start..end, end) {
            Some(one) => format!("let it slip with {}", one.in_short()),
            None => format!("let it slip by move {}", self.number(end)),
        };
        if leads.iter().any(|one| one.side != side) {
            format!("{SWUNG}, and {} had it last but {slip}", self.name(side))
        } else {
            format!("{} clearly ahead {}, but {slip}", self.was(side), self.since(lead))
        }
    }

    /// The side's worst mistake among these plies, of those that were not undone before `ply`.
    fn culprit(
        &self,
        side: Color,
        plies: std::ops::Range<usize>,
        ply: usize,
    ) -> Option<&ReviewedMove> {
        let moves = &self.review.moves;
        let has_lasted = |&at: &usize| {
            let [before, after] = moves[at].chances();
            let chance = |one: &ReviewedMove| winning_chance(one.scores[1].0 * side.sign());
            moves[at..ply].iter().all(|later| chance(later) <= (before + after) / 2.0)
        };
        plies
            .filter(|&at| moves[at].side() == side)
            .filter(|&at| moves[at].judgement >= Some(Judgement::Mistake))
            .filter(has_lasted)
            .map(|at| &moves[at])
            .max_by(|a, b| a.loss.total_cmp(&b.loss))
    }

    /// How it ended, with this side ahead on the board. The subject is empty where it goes on.
    fn end_with(&self, leader: Color, subject: &str) -> String {
        let was = if self.reader == Some(leader) { "were" } else { "was" };
        match self.result {
            GameResult::Win(_) if self.review.game.position().is_checkmate() => {
                format!("and {subject}gave mate on move {}", self.number(self.review.moves.len()))
            }
            GameResult::Win(side) if side == leader => format!("and {subject}went on to win"),
            GameResult::Win(_) => {
                format!("yet {subject}lost the game while still ahead on the board")
            }
            GameResult::Draw => format!("yet {subject}only drew while still ahead on the board"),
            GameResult::Unknown => format!("and {subject}{was} still ahead at the last move"),
        }
    }

    fn open_end(&self) -> String {
        let number = self.number(self.review.moves.len());
        match (self.result, self.review.game.outcome_with_claims()) {
            (GameResult::Draw, Some(Outcome::Stalemate)) => {
                format!("the game ended in stalemate on move {number}")
            }
            (GameResult::Draw, Some(rule)) => format!("the game was drawn by {rule}"),
            (GameResult::Draw, None) => format!("the game was drawn on move {number}"),
            (GameResult::Win(side), _) => {
                format!(
                    "{} won on move {number}, with nothing decided on the board",
                    self.name(side)
                )
            }
            (GameResult::Unknown, _) => format!("the moves stop at move {number}, with no result"),
        }
    }

    fn since(&self, lead: Lead) -> String {
        match lead.start {
            0 => "at the start".into(),
            start => format!("at move {}", self.number(start)),
        }
    }

    /// Of the move that led to the position after this many plies.
    fn number(&self, plies: usize) -> u32 {
        self.review.moves[plies - 1].before.move_number()
    }

    fn name(&self, side: Color) -> String {
        if self.reader == Some(side) { "you".into() } else { side.to_string() }
    }

    fn was(&self, side: Color) -> String {
        if self.reader == Some(side) { "you were".into() } else { format!("{side} was") }
    }

    fn whose(&self, side: Color) -> String {
        if self.reader == Some(side) { "your".into() } else { format!("{side}'s") }
    }
}

const SWUNG: &str = "the advantage went back and forth";

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
