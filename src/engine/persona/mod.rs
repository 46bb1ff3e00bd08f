//! Who plays and how well: personalities, skill, style and commentary.

mod advice;
mod card;
mod commentary;
mod face;
mod favourites;
pub mod file;
mod habit;
mod moment;
mod occasion;
mod personality;
mod repertoire;
mod roster;
mod skill;
mod style;
mod traits;

pub use file::PersonalityError;
pub use personality::Personality;

pub use commentary::{Commentator, Mark};
pub use face::{FACE_PARTS, Face, FaceError};
pub use favourites::{Cue, Favourite, Favourites, Route};
pub use file::MAX_NAME;
pub use habit::{HABITS, Habit};
pub use occasion::Occasion;
pub use personality::Origin;
pub use repertoire::Repertoire;
pub use roster::{LADDER, ROSTER};
pub use skill::{LEVEL_WORDS, MASTER, MAX_RATING, MIN_RATING, Skill, Strength};
pub use style::{MAX_WEIGHT, Style};
pub use traits::{TRAITS, Traits};
