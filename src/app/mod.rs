//! What a person is doing: games, drills and tournaments. It does no I/O.

pub(crate) mod play;
pub(crate) mod tournament;
