//! The outside world, natively and in a browser: the store, files, unpacking, downloads, the time and threads.

#[cfg(all(feature = "site", target_family = "wasm"))]
pub mod browser;
#[cfg(feature = "store")]
pub mod database;
#[cfg(feature = "cli")]
mod download;
#[cfg(feature = "cli")]
pub(crate) mod files;
#[cfg(feature = "cli")]
pub(crate) mod personalities;
#[cfg(feature = "cli")]
pub(crate) mod runtime;
pub mod unpack;
