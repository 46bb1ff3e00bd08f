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

mod analysis;
mod board;
mod book;
mod cli;
mod engine;
mod eval;
mod files;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod human;
mod learn;
mod parallel;
mod persona;
mod play;
mod regression;
mod search;
mod tablebase;
mod tactics;
mod terminal;
mod text;
mod tournament;
#[cfg(feature = "training")]
mod training;
mod uci;

pub use board::{Color, FenError, Move, Piece, Position, Role, Square};
#[doc(hidden)]
pub use cli::run;
pub use engine::Engine;
#[doc(hidden)]
pub use eval::evaluate_moves;
pub use game::{Game, MoveError, Outcome};
pub use persona::{Personality, PersonalityError};
pub use search::Limits;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use training::run as train;
