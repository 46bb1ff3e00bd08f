//! Who plays and how well: personalities, skill, style and commentary.

mod card;
mod commentary;
mod favourites;
mod file;
mod habit;
mod moment;
mod occasion;
mod personality;
mod repertoire;
mod skill;
mod style;
mod traits;

pub use file::PersonalityError;
pub use personality::Personality;

pub(crate) use commentary::Commentator;
pub(crate) use favourites::{Cue, Favourite, Favourites, Route};
pub(crate) use file::MAX_NAME;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use file::read as read_personality;
pub(crate) use habit::{HABITS, Habit};
pub(crate) use occasion::Occasion;
pub(crate) use personality::{Origin, ROSTER};
pub(crate) use repertoire::Repertoire;
pub(crate) use skill::{LEVEL_WORDS, MASTER, MAX_RATING, MIN_RATING, Skill, Strength};
pub(crate) use style::{MAX_WEIGHT, Style};
pub(crate) use traits::{TRAITS, Traits};
