//! A review as text for a store, which keeps its game apart.

use serde::{Deserialize, Serialize};

use super::{
    Claim, Explanation, Kind, PeopleShares, Praise, Review, ReviewedMove, rating::Likelihood,
};
use crate::{
    chess::{
        board::{Move, Position},
        game::Game,
    },
    engine::{
        search::Score,
        tactics::{Judgement, Theme},
    },
};

/// Raised whenever the verdicts on a game change, so that a store can tell which reviews are stale.
pub const REVIEW_VERSION: u32 = 5;

#[derive(Deserialize, Serialize)]
struct StoredReview {
    /// As a FEN. With the moves played, it tells whether a game is the one reviewed.
    start: String,
    moves: Vec<StoredMove>,
}

/// Moves and lines are in UCI notation.
#[derive(Deserialize, Serialize)]
struct StoredMove {
    played: String,
    scores: [i32; 2],
    /// `None` if it is only glanced at.
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<f32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    best: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    judgement: Option<Judgement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<StoredExplanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    praise: Option<Praise>,
    #[serde(skip_serializing_if = "Option::is_none")]
    people: Option<PeopleShares>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<Likelihood>,
}

#[derive(Deserialize, Serialize)]
struct StoredExplanation {
    allows: Vec<Theme>,
    misses: Vec<Theme>,
    kind: Kind,
    causes: Vec<Claim>,
    sentence: String,
    refutation: String,
}

impl Review {
    /// The verdicts as JSON, without the game.
    pub fn to_stored(&self) -> String {
        let stored = StoredReview {
            start: self.game.positions()[0].to_string(),
            moves: self.moves.iter().map(StoredMove::of).collect(),
        };
        serde_json::to_string(&stored).expect("a review holds no map, so it is valid JSON")
    }

    /// `None` if the text is damaged, or is the review of another game.
    pub fn from_stored(game: Game, text: &str) -> Option<Self> {
        Self::from_parts(game, &[text])
    }

    /// Likewise, from the texts of its parts in order.
    pub fn from_parts(game: Game, parts: &[&str]) -> Option<Self> {
        let (start, mut stored) = (game.positions()[0].to_string(), Vec::new());
        for text in parts {
            let part = serde_json::from_str::<StoredReview>(text).ok();
            stored.extend(part.filter(|part| part.start == start)?.moves);
        }
        if stored.len() != game.moves().len() {
            return None;
        }
        let mut moves = Vec::new();
        for (ply, one) in stored.into_iter().enumerate() {
            moves.push(one.restore(&game.positions()[ply], game.moves()[ply])?);
        }
        Some(Self { game, moves })
    }
}

impl StoredMove {
    fn of(one: &ReviewedMove) -> Self {
        Self {
            played: one.mv.uci(true),
            scores: one.scores.map(|score| score.0),
            loss: Some(one.loss).filter(|_| !one.is_glanced),
            best: write_line(&one.best),
            judgement: one.judgement,
            explanation: one.explanation.clone().map(|explanation| StoredExplanation {
                allows: explanation.allows,
                misses: explanation.misses,
                kind: explanation.kind,
                causes: explanation.causes,
                sentence: explanation.sentence,
                refutation: write_line(&explanation.refutation),
            }),
            praise: one.praise,
            people: one.people,
            odds: one.odds,
        }
    }

    fn restore(self, before: &Position, mv: Move) -> Option<ReviewedMove> {
        let scores = self.scores.map(Score);
        let is_score = |score: &Score| (Score::MATED..=-Score::MATED).contains(score);
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        if self.played != mv.uci(true)
            || !scores.iter().all(is_score)
            || self.loss.is_some_and(|loss| !(0.0..=100.0).contains(&loss))
            || self.people.is_some_and(|people| !is_share(people.played) || !is_share(people.best))
        {
            return None;
        }
        let explanation = match self.explanation {
            None => None,
            Some(stored) => Some(Explanation {
                allows: stored.allows,
                misses: stored.misses,
                kind: stored.kind,
                causes: stored.causes,
                sentence: stored.sentence,
                refutation: read_line(&before.after(mv), &stored.refutation)?,
            }),
        };
        Some(ReviewedMove {
            before: before.clone(),
            mv,
            scores,
            loss: self.loss.unwrap_or(0.0),
            judgement: self.judgement,
            best: read_line(before, &self.best)?,
            explanation,
            praise: self.praise,
            people: self.people,
            odds: self.odds,
            is_glanced: self.loss.is_none(),
        })
    }
}

fn write_line(moves: &[Move]) -> String {
    moves.iter().map(|mv| mv.uci(true)).collect::<Vec<_>>().join(" ")
}

fn read_line(start: &Position, text: &str) -> Option<Vec<Move>> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for word in text.split_whitespace() {
        let mv = position.parse_uci(word)?;
        position = position.after(mv);
        moves.push(mv);
    }
    Some(moves)
}
