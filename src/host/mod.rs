//! The outside world: storage, files, unpacking and time.

pub(crate) mod files;
pub(crate) mod personalities;
pub(crate) mod unpack;
