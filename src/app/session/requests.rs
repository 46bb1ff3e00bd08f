//! What a job can be asked for, and the work that each request comes to.

use serde::{Deserialize, Serialize};

use super::{
    Session,
    imports::CLONE_GAMES,
    jobs::{LASTING, STEP, UPLOAD},
};
use crate::{
    app::{
        Against, Id, ProfileId, Query, Refusal, YOU,
        import::{Account, Fetch},
        job::JobWork,
        store::Which,
    },
    chess::{board::Color, text::excerpt},
};

const MAX_RUNNING: usize = 4;
/// A profile's newest games are searched for exercises, this many at a time.
const GAMES_AT_ONCE: usize = 10;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub(super) enum Request {
    Read {
        name: String,
    },
    Learn {
        upload: Id,
        player: String,
    },
    Report {
        upload: Id,
        player: String,
    },
    Import {
        upload: Id,
        player: String,
    },
    Download {
        account: Account,
    },
    /// With their number, so that more games make another.
    CloneOwn {
        games: usize,
    },
    CloneAccount {
        account: Account,
    },
    Scout {
        upload: Id,
        player: String,
    },
    ScoutAccount {
        account: Account,
    },
    Prepare {
        against: Against,
        name: String,
        side: Color,
    },
    Repertoire {
        upload: Id,
        side: Color,
    },
    /// An upload of Lichess's puzzles.
    Puzzles {
        name: String,
    },
    Open {
        upload: Id,
        number: usize,
        #[serde(default)]
        player: String,
    },
    Practise,
}

impl Request {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Read { .. } | Self::Puzzles { .. } => UPLOAD,
            Self::Open { .. }
            | Self::Repertoire { .. }
            | Self::Practise
            | Self::Import { .. }
            | Self::Download { .. } => STEP,
            _ => LASTING,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Read { name } | Self::Puzzles { name } => excerpt(name),
            Self::Scout { player, .. } => format!("The openings of {}", excerpt(player)),
            Self::ScoutAccount { account } => format!("The openings of {}", account.title()),
            Self::Prepare { name, side, .. } => format!("{side} against {}", excerpt(name)),
            Self::Repertoire { .. } => "A repertoire".into(),
            Self::Learn { player, .. } => format!("A personality from {}", excerpt(player)),
            Self::Report { player, .. } => format!("Report on {}", excerpt(player)),
            Self::Import { player, .. } => format!("The games of {}", excerpt(player)),
            Self::Download { account } => format!("The games of {}", account.title()),
            Self::CloneOwn { .. } => "A personality from your games".into(),
            Self::CloneAccount { account } => format!("A personality from {}", account.title()),
            Self::Open { number, .. } => format!("Game {number}"),
            Self::Practise => "Practice".into(),
        }
    }

    pub fn upload(&self) -> Option<&Id> {
        match self {
            Self::Learn { upload, .. }
            | Self::Report { upload, .. }
            | Self::Import { upload, .. }
            | Self::Scout { upload, .. }
            | Self::Repertoire { upload, .. }
            | Self::Open { upload, .. } => Some(upload),
            _ => None,
        }
    }
}

impl Session {
    pub(super) fn work(
        &mut self,
        profile: ProfileId,
        id: &Id,
        request: &Request,
    ) -> Result<JobWork, Refusal> {
        if self.jobs.len() >= MAX_RUNNING && !self.jobs.contains_key(id) {
            return Err(Refusal::TooManyJobs);
        }
        let rating = self.standing(profile)?.rating();
        Ok(match request.clone() {
            Request::Read { .. } => JobWork::Read,
            Request::Learn { player, .. } => {
                self.cast.check_room().map(|()| JobWork::Learn { player })?
            }
            Request::Report { player, .. } => JobWork::Report { player },
            Request::Open { number, .. } => JobWork::Open { number },
            Request::Scout { player, .. } => JobWork::Scout { player },
            Request::ScoutAccount { account } => {
                JobWork::Download(Fetch::first(account, self.now.date.date()).into())
            }
            Request::Prepare { against, side, .. } => {
                JobWork::Prepare(self.plan_work(profile, &against, side)?.into())
            }
            Request::Repertoire { side, .. } => JobWork::Repertoire { side },
            Request::Puzzles { .. } => {
                JobWork::Puzzles(self.make_work(profile, |solver| solver.wanted(None))?.0.into())
            }
            Request::Import { player, .. } => JobWork::Import { player },
            Request::Download { account } => {
                let account =
                    self.stored_account(profile, &account)?.map_or(account, |(_, known)| known);
                JobWork::Download(Fetch::first(account, self.now.date.date()).into())
            }
            Request::CloneAccount { account } => {
                self.cast.check_room()?;
                JobWork::Download(Fetch::first(account, self.now.date.date()).into())
            }
            Request::CloneOwn { .. } => {
                self.cast.check_room()?;
                let ids = self.store.library_ids(&Query::all(profile).own(), CLONE_GAMES)?;
                ids.first().ok_or(Refusal::NoGames)?;
                let mut games = self.own_records(profile, &ids)?;
                games.iter_mut().for_each(|game| game.verdicts = None);
                let name = Some(self.profile_name(profile)).filter(|name| name != YOU);
                JobWork::LearnOwn { name: name.unwrap_or("Your clone".into()), games }
            }
            Request::Practise => {
                let mut ids = self.store.game_ids(profile, Which::Unsearched)?;
                let ids = ids.split_off(ids.len().saturating_sub(GAMES_AT_ONCE));
                JobWork::FindExercises { games: self.own_records(profile, &ids)?, ids, rating }
            }
        })
    }
}
