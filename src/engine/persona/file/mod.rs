//! Personality files. docs/personality-format.md describes them.

mod editor;
mod reader;
mod writer;

pub use editor::with_face;
pub use reader::parse;
pub use reader::{MAX_BYTES, MAX_NAME, read};

/// The version that is written wherever it will do, so that older releases read it.
const FORMAT: i64 = 2;
/// The newest that is read.
const NEWEST_FORMAT: i64 = 3;

/// Why a personality cannot be had. For a mistake in a file, it names the line and the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PersonalityError(pub(crate) String);

#[cfg(test)]
mod tests;
