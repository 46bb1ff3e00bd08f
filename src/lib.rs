//! A chess engine that plays the part of a celebrity, at any strength.
//!
//! ```
//! use understudy::{Engine, Game, Limits, Personality};
//!
//! let mut tal = Engine::default();
//! tal.set_personality(Personality::named("Tal")?);
//! let mut game = Game::default();
//! for text in ["f3", "e5", "g4"] {
//!     game.play(text)?;
//! }
//! let mv = tal.best_move(&game, &Limits::depth(4)).expect("Black can move");
//! assert_eq!(mv.uci(false), "d8h4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` builds the `understudy` program. A library needs none of it, so
//! depend on this crate with `default-features = false`.

// The build with every feature is the one that finds unused code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod analysis;
mod board;
mod book;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod coach;
mod cpu;
mod engine;
mod eval;
#[cfg(feature = "cli")]
mod files;
#[cfg(any(all(test, feature = "cli"), feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod human;
#[cfg(feature = "cli")]
mod learn;
mod openings;
#[cfg(feature = "cli")]
mod parallel;
mod persona;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod regression;
mod search;
mod tablebase;
mod tactics;
#[cfg(feature = "cli")]
mod terminal;
mod text;
#[cfg(feature = "cli")]
mod tournament;
#[cfg(feature = "training")]
mod training;
#[cfg(feature = "cli")]
mod uci;
#[cfg(feature = "cli")]
mod unpack;
#[cfg(feature = "cli")]
mod web;
mod weights;

pub use board::{Color, FenError, Move, Piece, Position, Role, Square};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use engine::{Decision, Engine};
#[doc(hidden)]
pub use eval::evaluate_moves;
pub use game::{Game, MoveError, Outcome, PgnError};
pub use human::{MoveOdds, human_odds};
pub use persona::{Personality, PersonalityError};
pub use search::{Limits, Line, Score, Stop};
#[cfg(feature = "training")]
#[doc(hidden)]
pub use training::run as train;
