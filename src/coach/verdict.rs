//! What the coach makes of any one move.

use serde::{Deserialize, Serialize};

use super::{
    Analyst, Effort, ReviewedMove,
    explain::{explain, inevitable, point},
    mates::doubted_side,
    notes::LINE_PLIES,
    reasons::Voice,
    tactics::{is_far_fetched, is_supported},
};
use crate::{
    chess::{
        board::Move,
        game::{Game, numbered_line},
    },
    engine::{
        search::{Line, Score, Signals},
        tactics::{Combination, Judgement},
    },
};

/// In points of winning chance: two searches of equal moves differ by this much.
const AS_GOOD: f32 = 2.0;
/// In a decided game, so many centipawns change the chance little, and are still not as good.
const NOTICEABLE: i32 = 150;

/// The answer to "Why not this move?".
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    pub judgement: Option<Judgement>,
    pub sentence: String,
    /// The line after the move. It is empty if that ends the game.
    #[serde(with = "packed")]
    pub refutation: Vec<Move>,
    /// The better line from before the move. It is empty if there is none.
    #[serde(with = "packed")]
    pub best: Vec<Move>,
}

/// A verdict travels from a task without its position, which a move's text needs to be read.
mod packed {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::chess::board::Move;

    pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(moves.iter().map(|mv| mv.bits()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().map(Move::from_bits).collect())
    }
}

/// For a legal move at the end of the game. After a stop, the result means nothing.
pub fn verdict(game: &Game, mv: Move, rating: u32, signals: &Signals) -> Verdict {
    let (mut analyst, position) = (Analyst::default(), game.position());
    let Some([best, reply]) = lines(game, mv, &mut analyst, signals) else {
        return Verdict::default();
    };
    let one = ReviewedMove::new(position, mv, &best, &reply);
    let shown = |line: &Line| line.moves[..line.moves.len().min(LINE_PLIES)].to_vec();
    let is_best = best.moves.first() == Some(&mv) || -reply.score > best.score;
    let mut verdict = Verdict {
        judgement: one.judgement,
        sentence: String::new(),
        refutation: shown(&reply),
        best: if is_best { Vec::new() } else { shown(&best) },
    };
    let better = numbered_line(position, &best.moves[..best.moves.len().min(1)]);
    let mates = |score: Score| score.mate().is_some_and(|moves| moves > 0);
    verdict.sentence = if position.after(mv).is_checkmate() {
        "This is checkmate.".into()
    } else if position.legal_moves().nth(1).is_none() {
        "This is the only legal move.".into()
    } else if one.judgement.is_some() {
        let explanation = explain(game, mv, [&best, &reply], rating, &mut analyst);
        let told = explanation.causes.iter().filter(|claim| claim.missed);
        let plies = told.map(|claim| claim.plies).fold(verdict.best.len(), usize::max);
        verdict.best = best.moves[..plies].to_vec();
        verdict.refutation = explanation.refutation;
        explanation.sentence
    } else if let Some(end) = inevitable(game, mv, &reply, rating) {
        end.sentence
    } else if is_best {
        let moves = [&[mv], &reply.moves[..]].concat();
        let gain = Combination::of(game.positions(), &moves, -reply.score).filter(|line| {
            line.mate.is_some() || is_supported(line, -reply.score) && !is_far_fetched(line)
        });
        match gain {
            Some(line) => {
                format!("This is the best move. {}", point(game, &line, Voice::of(rating)))
            }
            None => "This is the best move.".into(),
        }
    } else if mates(-reply.score) && -reply.score < best.score {
        format!("This also mates, though {better} is quicker.")
    } else if one.loss < AS_GOOD && best.score.0 + reply.score.0 < NOTICEABLE {
        format!("This is about as good as {better}.")
    } else if best.score.0 + reply.score.0 >= NOTICEABLE {
        format!("This is clearly worse than {better}, though the game is decided either way.")
    } else {
        format!("This is no error, though {better} is stronger.")
    };
    verdict
}

/// The best lines before a move and after it; `None` after a stop.
pub(super) fn lines(
    game: &Game,
    mv: Move,
    analyst: &mut Analyst,
    signals: &Signals,
) -> Option<[Line; 2]> {
    let effort = Effort::default();
    let goes_on = || (!signals.is_stopped()).then_some(());
    let mut reply = analyst.reply(game, mv, &effort.check);
    goes_on()?;
    let mut best = analyst.best(game, &effort.check);
    goes_on()?;
    let judgement = ReviewedMove::new(game.position(), mv, &best, &reply).judgement;
    match judgement.and(doubted_side(best.score, -reply.score)) {
        Some(0) => best = analyst.best(game, &effort.deeper()),
        Some(_) => reply = analyst.reply(game, mv, &effort.deeper()),
        None => {}
    }
    Some([best, reply])
}
