//! Writes a review into a game's record, beside what is there.

use super::{Judgement, Review, review::ReviewedMove};
use crate::{
    board::Color,
    game::{
        pgn::{AnnotatedMove, Record, Variation},
        san,
    },
};

const VARIATION_PLIES: usize = 8;

impl Review {
    pub fn annotate(&self, record: &Record) -> Record {
        let mut record = record.clone();
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", "Understudy");
        }
        for side in Color::ALL {
            if let Some(accuracy) = self.accuracy(side) {
                record.tags.set(&format!("{side}Accuracy"), format!("{accuracy:.1}"));
            }
        }
        record
            .line
            .moves
            .iter_mut()
            .zip(self.moves())
            .for_each(|(annotated, reviewed)| mark(annotated, &reviewed));
        record
    }
}

fn mark(annotated: &mut AnnotatedMove, reviewed: &ReviewedMove) {
    annotated.remove_command("eval");
    if reviewed.scores[1].mate() != Some(0) {
        annotated.comments.insert(0, format!("[%eval {}]", reviewed.scores[1]));
    }
    let (Some(judgement), Some(&best)) = (reviewed.judgement, reviewed.best.first()) else {
        return;
    };
    let (nag, verdict) = match judgement {
        Judgement::Inaccuracy => (6, "Inaccuracy"),
        Judgement::Mistake => (2, "Mistake"),
        Judgement::Blunder => (4, "Blunder"),
    };
    // A move can show only one mark, and the author's stands.
    if !annotated.nags.iter().any(|nag| (1..=6).contains(nag)) {
        annotated.nags.insert(0, nag);
    }
    let comment = format!("{verdict}. {} was best.", san(reviewed.before, best));
    if !annotated.comments.contains(&comment) {
        annotated.comments.push(comment);
    }
    if !annotated
        .variations
        .iter()
        .any(|line| line.moves.first().is_some_and(|first| first.mv == best))
    {
        annotated
            .variations
            .push(Variation::of(&reviewed.best[..reviewed.best.len().min(VARIATION_PLIES)]));
    }
}
