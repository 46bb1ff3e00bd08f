//! What is told about a reviewed move, and about a whole game.

use super::{PeopleShares, Praise, Review, ReviewedMove};
use crate::{
    chess::{
        board::Color,
        game::{move_label, san},
        text::counted,
    },
    engine::tactics::Judgement,
};

/// Of a better line, this many half-moves are shown.
pub const LINE_PLIES: usize = 6;

impl ReviewedMove {
    /// `??`, `?`, `?!`, `!`, `!!` or nothing.
    pub fn mark(&self) -> &'static str {
        ["", "!", "?", "!!", "??", "", "?!"][usize::from(self.nag().unwrap_or(0))]
    }

    /// The mark's number in PGN.
    pub fn nag(&self) -> Option<u8> {
        match (self.judgement, self.praise) {
            (Some(Judgement::Inaccuracy), _) => Some(6),
            (Some(Judgement::Mistake), _) => Some(2),
            (Some(Judgement::Blunder), _) => Some(4),
            (None, Some(Praise::Sacrifice)) => Some(3),
            (None, praise) => praise.map(|_| 1),
        }
    }

    /// Such as `18. Qh3??`.
    pub fn title(&self) -> String {
        format!("{} {}{}", move_label(&self.before), san(&self.before, self.mv), self.mark())
    }

    /// One sentence on an error or a good move.
    pub fn reason(&self) -> Option<&str> {
        let praise = self.praise.map(|praise| match praise {
            Praise::Sacrifice => "This is a sound sacrifice.",
            Praise::OnlyMove => "This is the only good move.",
            Praise::RareFind => "This is the best move, and hard to find.",
        });
        self.explanation.as_ref().map(|explanation| &*explanation.sentence).or(praise)
    }

    /// How many people would do the same, and how many better.
    pub fn people_text(&self) -> Option<String> {
        let PeopleShares { rating, played, best } = self.people?;
        let (played, found) = (percent(played), percent(best));
        Some(match self.judgement {
            None => format!("Of players rated {rating}, {played} would find it."),
            Some(_) => format!(
                "Of players rated {rating}, {played} would play this, and {found} would find {}.",
                san(&self.before, *self.best.first()?)
            ),
        })
    }

    /// Such as `18. Qh3??  6.70 to -1.36`, with White's scores.
    pub fn headline(&self) -> String {
        match self.scores[1].mate() {
            Some(0) => format!("{}  Checkmate", self.title()),
            _ => format!("{}  {} to {} for White", self.title(), self.scores[0], self.scores[1]),
        }
    }

    /// The reason, with the better move where that does not name it.
    pub fn brief(&self) -> Option<String> {
        let reason = self.reason()?;
        let better = self.best.first().filter(|_| self.judgement.is_some());
        let mut causes = self.explanation.iter().flat_map(|explanation| &explanation.causes);
        let is_named = causes.any(|claim| claim.missed);
        Some(match better.map(|&best| san(&self.before, best)) {
            Some(best) if !is_named && !reason.contains(&best) => {
                format!("{reason} {best} was better.")
            }
            _ => reason.into(),
        })
    }
}

/// A model's estimate, so it is given no finer than it is known.
pub(super) fn percent(share: f32) -> String {
    match 100.0 * share {
        ..0.75 => "under 1%".into(),
        percent @ ..10.0 => format!("about {percent:.0}%"),
        97.5.. => "nearly all".into(),
        percent => format!("about {:.0}%", (percent / 5.0).round() * 5.0),
    }
}

impl Review {
    /// Such as `71.4% accurate, with 1 blunder and 2 mistakes`, if the side has moved.
    pub fn summary(&self, side: Color) -> Option<String> {
        let mut errors = Vec::new();
        for judgement in Judgement::ALL.into_iter().rev() {
            match (self.count(side, judgement), judgement) {
                (0, _) => {}
                (count @ 2.., Judgement::Inaccuracy) => {
                    errors.push(format!("{count} inaccuracies"))
                }
                (count, _) => errors.push(counted(count, judgement.name())),
            }
        }
        let errors = match errors.split_last() {
            None => "no errors".into(),
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} and {last}", others.join(", ")),
        };
        Some(format!("{:.1}% accurate, with {errors}", self.accuracy(side)?))
    }

    /// The plies of these sides' mistakes and blunders; of their inaccuracies, if there are none.
    pub fn mistakes(&self, sides: &[Color]) -> Vec<usize> {
        let from = |least: Judgement| {
            let is_listed =
                |one: &ReviewedMove| sides.contains(&one.side()) && one.judgement >= Some(least);
            (0..self.moves.len()).filter(|&ply| is_listed(&self.moves[ply])).collect::<Vec<_>>()
        };
        Some(from(Judgement::Mistake))
            .filter(|plies| !plies.is_empty())
            .unwrap_or_else(|| from(Judgement::Inaccuracy))
    }
}
