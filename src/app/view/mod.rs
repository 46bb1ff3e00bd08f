//! All that a front end shows, as plain data. Its text is safe to show.

mod game;
mod library;
mod study;
mod tournament;
mod train;
#[cfg(test)]
mod typescript;

use serde::{Deserialize, Serialize};

pub use self::{game::*, library::*, study::*, tournament::*, train::*};
use super::{Id, Place, Preferences, ProfileId, Sides, import::ImportTally};
pub use crate::coach::library::Fate;
use crate::coach::report::sheet::Chart;

/// What has changed for a client since it last asked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AppUpdate"))]
pub struct Update {
    pub view: Option<Box<View>>,
    /// Apart from the view, since they change every second. They come with each view of a timed game.
    pub clocks: Option<Sides<ClockView>>,
    /// Of the study in view. It changes far more often than the tree, and comes with each view of that.
    pub position: Option<Box<PositionView>>,
    /// Of the game in view.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AppView"))]
pub struct View {
    /// The focus that this answers.
    pub place: Place,
    pub profile: ProfileId,
    /// Oldest first, and never empty.
    pub profiles: Vec<Profile>,
    /// `None` until the profile has set any.
    pub preferences: Option<Preferences>,
    /// They stay until they are dismissed, or their cause has gone.
    pub notices: Vec<String>,
    /// Those of the profile that are under way.
    pub running: Vec<JobView>,
    /// Whether other devices can join, and whether this is one of them.
    pub is_shared: bool,
    pub is_remote: bool,
    /// Invitations, and games between devices.
    pub shared: Vec<SharedGame>,
    /// Whether the page will change without the person, other than by a clock.
    pub is_busy: bool,
    pub page: Page,
}

#[derive(Clone, Eq, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Profile {
    pub id: ProfileId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AppPage"))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Page {
    Home(HomeView),
    Cast(Box<CastView>),
    Game(Box<GameView>),
    Games(GamesView),
    Report(Box<ReportView>),
    Studies {
        rows: Vec<StudyRow>,
    },
    Study(Box<StudyView>),
    Train(Box<TrainView>),
    Repertoire(Box<RepertoireView>),
    Progress(ProgressView),
    Tournaments(TournamentsView),
    Tournament(Box<TournamentView>),
    Drill(Box<DrillView>),
    Job(JobView),
    /// With the reason.
    Missing {
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HomeView {
    /// Such as `Your rating is 1200 after 2 games. Try Franklin at rating 1200.`
    pub standing: String,
    /// The answers to how well one plays, each with its rating, for as long as that is not known.
    pub answers: Vec<(String, u32)>,
    /// The one that was played last.
    pub unfinished: Option<GameRow>,
    pub unfinished_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CastView {
    pub home: HomeView,
    /// The roster, and then the user's own.
    pub cards: Vec<CardView>,
    /// The engine itself, which has no place in the gallery.
    pub neutral: CardView,
    /// What is wrong with the user's files that are left out.
    pub problems: Vec<String>,
    /// Every strength that a slider offers, rising to full strength.
    pub strengths: Vec<StrengthView>,
    /// Levels 1 to 10.
    pub levels: Vec<StrengthView>,
    /// The usual time controls.
    pub clocks: Vec<String>,
    /// The ids of a pair that is worth watching, and their rating.
    pub watched: Sides<String>,
    pub watched_rating: u32,
    /// Each part of a face with its choices, in the order of an emblem's words.
    pub face_parts: Vec<(String, Vec<String>)>,
}

/// What a search for a game's start has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StartsView {
    /// Of openings, the most played first. The list may be cut short.
    pub names: Vec<String>,
    /// What the text itself would start from, if that is beyond doubt.
    pub preview: Option<StartPreview>,
    /// Why there is neither.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StartPreview {
    /// Such as `Caro-Kann Defense (B10)`.
    pub opening: Option<String>,
    /// Such as `1. e4 c6`. A FEN has none.
    pub moves: String,
    pub picture: Picture,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StrengthView {
    /// `None` for full strength.
    pub rating: Option<u32>,
    /// The nearest, from 1 to 10.
    pub level: u8,
    /// Such as `Rated 1200`.
    pub label: String,
    /// Such as `a casual player`.
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardView {
    pub id: String,
    pub name: String,
    /// A built-in character's id, or the words of another's face.
    pub emblem: String,
    pub is_own: bool,
    pub is_learned: bool,
    pub description: String,
    /// In a player's words. Either may be empty.
    pub plays: String,
    pub how_to_beat: String,
    /// A sentence on where the style comes from.
    pub origin: String,
    pub own_strength: StrengthView,
    /// For the tile and the form: its own, or the suggested one.
    pub strength: StrengthView,
    pub is_suggested: bool,
    pub tendencies_heading: String,
    pub tendencies: Vec<String>,
    pub openings: Sides<Vec<CardOpening>>,
    /// The whole card as lines of text.
    #[serde(skip)]
    pub lines: Vec<String>,
    /// The profile's, if they have met.
    pub score: Option<Tally>,
    pub crowns: Option<Crowns>,
}

/// What a win has earned.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Crowns {
    /// From 1 to 3.
    pub count: u8,
    /// Such as `Three crowns: beaten at 1200 without help.`
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardOpening {
    pub line: String,
    /// From 0 to 1.
    pub share: f64,
    pub name: Option<String>,
}

/// Results against one opponent.
#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProgressView {
    pub standing: String,
    /// At the start, and after each rated game.
    pub ratings: Vec<u32>,
    /// The rating here, and then those that imported games have.
    pub histories: Vec<RatingHistory>,
    /// `None` while nothing is known of the player.
    pub suggested: Option<Suggestion>,
    pub ladder: Vec<Rung>,
    pub achievements: Vec<Achievement>,
    /// By opponent's name.
    pub scores: Vec<(String, Tally)>,
    /// How the practice stands, in a few sentences.
    pub practice: String,
    /// Whether there is a game to report on.
    pub has_games: bool,
    /// The latest few.
    pub games: Vec<GameRow>,
    /// Reports, uploads and clones, the latest first.
    pub jobs: Vec<JobView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingHistory {
    pub rating: u32,
    /// Such as `12 games, to 2026-01-31`.
    pub details: String,
    /// Its title says where the rating is from.
    pub chart: Chart,
}

/// Whom to play next.
#[derive(Clone, Eq, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Suggestion {
    pub id: String,
    pub name: String,
    pub rating: u32,
}

/// One of the roster, and the highest rating at which it has been beaten in a rated game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rung {
    pub id: String,
    pub name: String,
    pub beaten_at: Option<u32>,
    pub crowns: Option<Crowns>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Achievement {
    pub title: String,
    pub task: String,
    pub is_earned: bool,
}

/// Long work, which goes on and is kept whatever the front end shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JobView {
    pub id: Id,
    pub title: String,
    /// As `2026-01-31`.
    pub date: String,
    /// The job that read the file which this one works on.
    pub upload: Option<Id>,
    pub state: JobState,
    /// On its own page, once it has made one.
    pub plan: Option<PlanView>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum JobState {
    /// `total` is 0 while it is not known.
    Running {
        stage: String,
        done: usize,
        total: usize,
    },
    /// The program that ran it has ended.
    Stopped,
    Failed {
        text: String,
    },
    /// The players come with their numbers of games, the busiest first. Both lists may be cut short.
    Uploaded {
        count: usize,
        players: Vec<(String, usize)>,
        games: Vec<String>,
    },
    Learned {
        character: String,
        text: String,
    },
    Reported {
        text: String,
        puzzles: usize,
    },
    /// With why not all games are had, if they are not.
    Imported {
        text: String,
        tally: ImportTally,
        problem: Option<String>,
    },
    /// It has kept a player's games, so many with each colour.
    Scouted {
        name: String,
        games: Sides<usize>,
    },
    Prepared,
    /// It has added puzzles to the reserve.
    Stocked {
        text: String,
    },
    /// It has made a game or a drill, which is to be shown in its place.
    Ready {
        place: Place,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedGame {
    pub id: Id,
    /// Such as `Ann invites you to play Black (5+3).`
    pub text: String,
    pub is_own: bool,
    pub can_join: bool,
}
