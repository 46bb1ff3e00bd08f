//! Writes a review into a game's record, beside what is there.

use super::{Review, ReviewedMove};
use crate::{
    chess::{
        board::Color,
        game::san,
        openings::Opening,
        pgn::{AnnotatedMove, Record, Variation},
    },
    engine::tactics::Judgement,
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
        if let Some(opening) =
            Opening::of(&self.game).filter(|_| record.tags.get("Opening").is_none())
        {
            record.tags.set("Opening", opening.name);
            if record.tags.get("ECO").is_none_or(|code| code == "?") {
                record.tags.set("ECO", opening.eco);
            }
        }
        for (annotated, reviewed) in record.line.moves.iter_mut().zip(&self.moves) {
            mark(annotated, reviewed);
        }
        record
    }
}

fn mark(annotated: &mut AnnotatedMove, reviewed: &ReviewedMove) {
    annotated.remove_command("eval");
    if reviewed.scores[1].mate() != Some(0) {
        annotated.comments.insert(0, format!("[%eval {}]", reviewed.scores[1]));
    }
    let (Some(nag), Some(&best)) = (reviewed.nag(), reviewed.best.first()) else { return };
    // A move can show only one mark, and the author's stands.
    if !annotated.nags.iter().any(|nag| (1..=6).contains(nag)) {
        annotated.nags.insert(0, nag);
    }
    let verdict = reviewed.judgement.map(|judgement| {
        let name = match judgement {
            Judgement::Inaccuracy => "Inaccuracy",
            Judgement::Mistake => "Mistake",
            Judgement::Blunder => "Blunder",
        };
        format!("{name}. {} was best.", san(&reviewed.before, best))
    });
    let note = [reviewed.reason().map(String::from), reviewed.people_text()];
    let note = Some(note.into_iter().flatten().collect::<Vec<_>>().join(" "));
    for comment in [verdict, note].into_iter().flatten() {
        if !annotated.comments.contains(&comment) {
            annotated.comments.push(comment);
        }
    }
    if reviewed.judgement.is_some()
        && !annotated
            .variations
            .iter()
            .any(|line| line.moves.first().is_some_and(|first| first.mv == best))
    {
        annotated
            .variations
            .push(Variation::of(&reviewed.best[..reviewed.best.len().min(VARIATION_PLIES)]));
    }
}
