//! What a person is doing: profiles, games, the library, studies, drills, tournaments and long jobs. It does no I/O. A host gives a
//! [`Session`] actions and the time, runs its [`Task`]s, and keeps its [`store::Write`]s.

mod achievements;
mod action;
mod cast;
mod clock;
mod crowns;
mod drill;
mod game;
mod heard;
pub mod import;
mod job;
mod library;
mod messages;
mod primer;
mod profile;
mod query;
mod ratings;
mod refusal;
mod session;
mod sides;
mod standing;
mod starts;
pub mod store;
mod study;
pub mod task;
pub mod tournament;
mod train;
pub mod view;

#[cfg(test)]
use action::Cursor;
pub use action::{
    Action, Actor, Against, Client, Command, DrillCommand, Focus, Place, RepertoireChange, Reply,
    Seat, Setup, Start, StudyCommand, StudySource,
};
pub use cast::{CharacterId, MAX_OWN, Personalities};
pub use clock::{Now, TimeControl};
pub use game::{Player, adopt_saved_game};
pub use messages::Upload;
pub use primer::primer;
pub use profile::{Preferences, ProfileId, SquareColors, YOU};
pub use query::Query;
pub use refusal::Refusal;
pub use session::{Config, MAX_REPORT_GAMES, ProfileSummary, Session};
pub use sides::Sides;
pub use store::StoreError;
pub use task::{Product, Task, Ticket, Tools};
pub use train::{Brief, Subject};

/// Of a game, a study, a drill or a job. It lasts as long as that does.
pub type Id = String;
