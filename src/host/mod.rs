//! The outside world, natively and in a browser: the store, files, unpacking, the time and threads.

#[cfg(target_family = "wasm")]
pub mod browser;
pub mod database;
#[cfg(feature = "cli")]
pub(crate) mod files;
#[cfg(feature = "cli")]
pub(crate) mod personalities;
#[cfg(feature = "cli")]
pub(crate) mod runtime;
pub mod unpack;
