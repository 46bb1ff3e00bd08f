//! The work on a library's games: reviewing one, and reporting on many.

use serde::{Deserialize, Serialize};

use super::{Id, store::json};
use crate::{
    chess::{board::Color, pgn::Reader},
    coach::{
        Analyst, Review, ReviewOptions, TYPICAL_RATING,
        learn::Kept,
        report::{Digest, Report, StudiedGame, Yardstick, sheet::Sheet},
    },
    engine::search::Signals,
};

/// A stored game that is to be reviewed and digested.
#[derive(Deserialize, Serialize)]
pub(super) struct ReviewWork {
    pub pgn: String,
    /// The profile's. Then the other is left until the game is opened.
    pub side: Option<Color>,
    pub options: ReviewOptions,
    /// Any review that is stored.
    pub verdicts: Option<String>,
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Reviewed {
    /// `None` if the stored one stands.
    pub verdicts: Option<String>,
    pub digested: Option<Digested>,
}

/// A digest as the store keeps it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Digested {
    /// In JSON.
    pub digest: String,
    pub accuracy: Option<f64>,
    /// Each with the ply of its move.
    pub findings: Vec<(String, usize)>,
}

impl ReviewWork {
    pub fn run(self, signals: &Signals) -> Reviewed {
        let Ok(record) = Reader::of(&*self.pgn).record(1) else { return Reviewed::default() };
        let mut analyst = Analyst::default();
        let Some(side) = self.side else {
            let review =
                || Review::of(record.game(), &self.options, signals, &mut analyst).to_stored();
            return Reviewed { verdicts: self.verdicts.is_none().then(review), digested: None };
        };
        let mut studied = StudiedGame::of(&record, side);
        studied.verdicts = self.verdicts;
        let rating = self.options.ratings[side.index()].unwrap_or(TYPICAL_RATING);
        let review = studied.review(rating, signals, &mut analyst);
        if signals.is_stopped() {
            return Reviewed::default();
        }
        let digest = Digest::of(&studied, &review);
        Reviewed {
            verdicts: Some(review.to_stored()).filter(|new| Some(new) != studied.verdicts.as_ref()),
            digested: Some(Digested {
                digest: json(&digest),
                accuracy: digest.accuracy,
                findings: digest.findings(),
            }),
        }
    }
}

/// A report on stored games.
#[derive(Deserialize, Serialize)]
pub struct ReportWork {
    pub(super) player: String,
    /// As they are stored, oldest first.
    pub(super) digests: Vec<(Id, String)>,
    pub yardstick: Yardstick,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Reported {
    pub sheet: Sheet,
    pub html: String,
}

impl ReportWork {
    pub(super) fn digests(self) -> Vec<Digest> {
        let mut digests = Vec::new();
        for (id, text) in self.digests {
            if let Ok(mut digest) = serde_json::from_str::<Digest>(&text) {
                digest.id = Some(id);
                digests.push(digest);
            }
        }
        digests
    }

    pub fn report(self) -> Report {
        let (player, yardstick) = (self.player.clone(), self.yardstick);
        Report::of_digests(&player, &self.digests(), yardstick)
    }

    pub(super) fn run(self) -> Reported {
        let sheet = self.report().sheet();
        Reported { html: sheet.html(), sheet }
    }
}
