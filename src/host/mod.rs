//! The outside world: the store, files, unpacking, the time and threads.

pub(crate) mod database;
pub(crate) mod files;
pub(crate) mod personalities;
pub(crate) mod runtime;
pub(crate) mod unpack;
