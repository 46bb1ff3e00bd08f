//! Every number that tunes the search. Margins are in centipawns and depths in plies.

use std::time::Duration;

use super::MERIT_PER_CENTIPAWN;

// Aspiration windows, in merit.
pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WIDTH: i32 = 9 * MERIT_PER_CENTIPAWN;
/// The window widens with the score, up to this one.
pub const ASPIRATION_SCORE_CAP: i32 = 2000;
pub const ASPIRATION_SCORE_DIVISOR: i32 = 4;
pub const WIDEST_ASPIRATION: i32 = 600 * MERIT_PER_CENTIPAWN;
/// After fail-highs below this score, the root is searched up to this much shallower.
pub const FAIL_HIGH_SCORE: i32 = 1000;
pub const FAIL_HIGH_REDUCTION: i32 = 3;
/// A mate is trusted once the search is this much deeper than the mate is long.
pub const MATE_CONFIRMATION: i32 = 12;

// Scoring single moves.
pub const SCORER_WINDOW: i32 = 50;
/// No limit ends a glance before this many nodes.
pub const SCORER_FIRST_NODES: u64 = 2000;

// Transposition table.
/// From this halfmove clock there are no cutoffs, as the table does not know the fifty-move rule.
pub const TABLE_HALFMOVE_LIMIT: u16 = 90;
pub const TABLE_PROBCUT_MARGIN: i32 = 220;
pub const TABLE_PROBCUT_REDUCTION: i32 = 4;

// Static evaluation. It would fade to nothing at this halfmove clock.
pub const FIFTY_MOVE_SCALE: i32 = 200;

// No pruning near the root.
pub const THOROUGH_DEPTH: i32 = 10;
pub const THOROUGH_PLY: usize = 3;
/// The last of those plies is spared only this many iterations later.
pub const THOROUGH_LAST_PLY_DELAY: i32 = 2;
pub const THOROUGH_ROOT_MOVE_DEPTH: i32 = 3;

// Internal iterative reduction.
pub const IIR_DEPTH: i32 = 4;

// Reverse futility pruning.
pub const RFP_DEPTH: i32 = 4;
pub const RFP_BASE: i32 = 8;
pub const RFP_PER_PLY: i32 = 75;

// Null-move pruning.
pub const NMP_DEPTH: i32 = 3;
pub const NMP_MARGIN: i32 = 70;
pub const NMP_MARGIN_PER_PLY: i32 = 12;
pub const NMP_REDUCTION: i32 = 4;
pub const NMP_DEPTH_DIVISOR: i32 = 3;
/// A pass that loses this much shows a threat, and wins back this much of the last reduction.
pub const NMP_THREAT_MARGIN: i32 = 300;
pub const NMP_THREAT_EXTENSION: i32 = 3;

// ProbCut.
pub const PROBCUT_DEPTH: i32 = 5;
pub const PROBCUT_MARGIN: i32 = 140;
pub const PROBCUT_IMPROVING: i32 = 35;
pub const PROBCUT_REDUCTION: i32 = 4;

// Late-move, futility, history and SEE pruning.
pub const LMP_BASE: i32 = 3;
pub const FUTILITY_DEPTH: i32 = 8;
pub const FUTILITY_BASE: i32 = 80;
pub const FUTILITY_PER_PLY: i32 = 60;
pub const CAPTURE_FUTILITY_DEPTH: i32 = 5;
pub const CAPTURE_FUTILITY_BASE: i32 = 130;
pub const CAPTURE_FUTILITY_PER_PLY: i32 = 110;
pub const CAPTURE_FUTILITY_VICTIM_PERCENT: i32 = 150;
pub const HISTORY_PRUNING_DEPTH: i32 = 5;
pub const HISTORY_PRUNING_PER_PLY: i32 = -3500;
pub const SEE_QUIET_PER_SQUARED_PLY: i32 = -22;
pub const SEE_NOISY_PER_PLY: i32 = -95;
/// This much capture history forgives a centipawn.
pub const SEE_HISTORY_DIVISOR: i32 = 64;

// Extensions.
pub const SINGULAR_DEPTH: i32 = 6;
pub const SINGULAR_TABLE_DEPTH_GAP: i32 = 3;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 12;
pub const TRIPLE_EXTENSION_MARGIN: i32 = 70;
pub const NEGATIVE_EXTENSION: i32 = -2;
/// A check with no more answers is extended.
pub const FORCING_CHECK_ANSWERS: usize = 2;
/// Nothing is extended beyond this many times the root's depth.
pub const EXTENSION_PLY_FACTOR: i32 = 2;

// Late-move reductions, summed in fractions of a ply.
pub const PLY: i32 = 1024;
pub const LMR_DEPTH: i32 = 2;
pub const LMR_QUIET_BASE: i32 = PLY * 4 / 5;
/// Of the product of the logarithms of the depth and the move's number, in 21sts.
pub const LMR_QUIET_SLOPE: i32 = 9;
pub const LMR_NOISY_SLOPE: i32 = 7;
pub const LMR_SLOPE_UNIT: i32 = 21;
pub const LMR_HISTORY_PER_PLY: i32 = 11_000;
pub const LMR_NON_PV: i32 = PLY * 3 / 4;
pub const LMR_TABLE_PV: i32 = -PLY;
pub const LMR_CUT_NODE: i32 = PLY * 3 / 2;
pub const LMR_NOT_IMPROVING: i32 = PLY / 2;
pub const LMR_CUTOFF_COUNT: u32 = 2;
pub const LMR_MANY_CUTOFFS: i32 = PLY * 3 / 4;
pub const LMR_TABLE_CAPTURE: i32 = PLY * 3 / 4;
pub const LMR_CORRECTION_MARGIN: i32 = 50;
pub const LMR_CORRECTED: i32 = -PLY / 2;
pub const LMR_KILLER: i32 = -PLY * 3 / 4;
pub const LMR_CHECK: i32 = -2 * PLY;
pub const LMR_KING_ATTACKERS: usize = 2;
pub const LMR_KING_ATTACK: i32 = -PLY * 3 / 2;
/// A reduced move that beats the best by this much is searched again a ply deeper or shallower.
pub const LMR_DEEPER_MARGIN: i32 = 30;
pub const LMR_DEEPER_PER_PLY: i32 = 2;
pub const LMR_SHALLOWER_MARGIN: i32 = 5;

// Hindsight reductions.
pub const HINDSIGHT_EXTENSION_REDUCTION: i32 = 3;
pub const HINDSIGHT_DEPTH: i32 = 2;
pub const HINDSIGHT_MARGIN: i32 = 70;

// Quiescence search.
pub const QS_FUTILITY_MARGIN: i32 = 90;
/// After this many moves, only recaptures are tried.
pub const QS_MOVE_LIMIT: u32 = 2;

// History.
pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_BONUS_PER_PLY: i32 = 190;
pub const HISTORY_BONUS_BASE: i32 = -80;
pub const HISTORY_BONUS_LIMIT: i32 = 1900;
/// Shares of that bonus, in quarters.
pub const TABLE_CUTOFF_BONUS: i32 = 2;
pub const POST_LMR_BONUS: i32 = 3;
pub const ALL_NODE_BONUS: i32 = 1;
/// What passing the turn alone costs.
pub const TEMPO: i32 = 25;
pub const EVAL_HISTORY_SCALE: i32 = 12;
pub const EVAL_HISTORY_LIMIT: i32 = 75;
/// The sum of the corrections is this many times a centipawn.
pub const CORRECTION_UNIT: i32 = 512;
pub const CORRECTION_SCALE: i32 = 4;
pub const CORRECTION_BONUS_LIMIT: i32 = HISTORY_LIMIT / 4;

// Move ordering.
pub const ORDER_VICTIM_SCALE: i32 = 8;
pub const ORDER_CAPTURE_HISTORY_DIVISOR: i32 = 4;
pub const ORDER_QUIET_HISTORY_DIVISOR: i32 = 2;
/// For a quiet check, even one that gives the piece away, and for a move to the enemy king's
/// neighbourhood. Combinations are made of these, and late moves are pruned.
pub const ORDER_CHECK: i32 = 12_000;
pub const ORDER_APPROACH: i32 = 3000;

/// For each centipawn of a piece that leaves a pawn's reach, or against one that enters it.
pub const ORDER_PAWN_THREAT: i32 = 10;

// Time management.
/// No search ends on time before this depth.
pub const TIME_DEPTH: i32 = 4;
/// The moves that a clock without a next control is shared among.
pub const TIME_HORIZON: u32 = 22;
pub const TIME_INCREMENT_QUARTERS: u32 = 3;
pub const TIME_TARGET_SHARE: f64 = 0.72;
/// A move takes at most this many targets, and this share of the clock.
pub const TIME_MOST_TARGETS: u32 = 5;
pub const TIME_MOST_SHARE: f64 = 0.5;
pub const TIME_LAST_MOVE_SHARE: f64 = 0.75;
pub const TIME_STABILITY_BASE: f64 = 0.8;
pub const TIME_STABILITY_SCALE: f64 = 0.9;
pub const TIME_NODES_BASE: f64 = 2.1;
pub const TIME_NODES_SCALE: f64 = 1.55;
pub const TIME_SCORE_DROP: f64 = 50.0;
pub const TIME_SCORE_DROP_LEAST: f64 = 0.85;
pub const TIME_SCORE_DROP_MOST: f64 = 1.5;
/// A pause leaves this much of the clock alone, and takes at most this part of the rest.
pub const PAUSE_RESERVE: Duration = Duration::from_secs(2);
pub const PAUSE_RESERVE_OVERHEADS: u32 = 20;
pub const PAUSE_CLOCK_DIVISOR: u32 = 8;
pub const PAUSE_MOVETIME_SHARE: f64 = 0.9;
