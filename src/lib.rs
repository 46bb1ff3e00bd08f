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

#[cfg(feature = "cli")]
mod host;
#[cfg(all(feature = "site-tasks", not(feature = "cli")))]
#[doc(hidden)]
pub mod host;
#[cfg(feature = "training")]
mod training;
#[cfg(feature = "cli")]
mod ui;

// With the program these are private, so that the compiler finds what nothing uses. Without it they
// are open to another host, with no promise that they stay as they are.
#[cfg(feature = "cli")]
mod app;
#[cfg(not(feature = "cli"))]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "cli")]
mod chess;
#[cfg(not(feature = "cli"))]
#[doc(hidden)]
pub mod chess;
#[cfg(feature = "cli")]
mod coach;
#[cfg(not(feature = "cli"))]
#[doc(hidden)]
pub mod coach;
#[cfg(feature = "cli")]
mod engine;
#[cfg(not(feature = "cli"))]
#[doc(hidden)]
pub mod engine;

pub use chess::{
    board::{Color, FenError, Move, Piece, Position, Role, Square},
    game::{Game, MoveError, Outcome},
    pgn::PgnError,
};
pub use engine::{
    controller::{Decision, Engine},
    human::{MoveOdds, human_odds},
    persona::{Personality, PersonalityError},
    search::{Limits, Line, Score, Stop},
};
#[doc(hidden)]
pub use engine::{eval::evaluate_moves, human::matrix::matrix_product};
#[cfg(feature = "training")]
#[doc(hidden)]
pub use training::run as train;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use ui::cli::run;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use ui::fuzz;
