//! Every number that tunes the search. Margins are in centipawns and depths in plies.

use std::time::Duration;

use super::{MERIT_PER_CENTIPAWN, tunable::tunable};

tunable! {
    // Aspiration windows.
    aspiration_width = 7, 3;

    // Static evaluation. It would fade to nothing at this halfmove clock.
    fifty_move_scale = 220, 40;

    // Reverse futility pruning and razoring.
    rfp_depth = 9, 3;
    rfp_base = 17, 12;
    rfp_per_ply = 49, 14;
    rfp_improving = 30, 20;
    /// Off the margin when no piece is attacked by a lesser one.
    rfp_unthreatened = 23, 15;
    /// The share of the evaluation's correction that is added to the margin.
    rfp_correction_percent = 40, 30;
    razoring_base = 95, 60;
    razoring_per_squared_ply = 63, 35;

    // Null-move pruning.
    nmp_margin = 65, 30;
    nmp_margin_per_ply = 8, 4;
    /// This and the next two are in fractions of a ply.
    nmp_reduction = 4400, 800;
    nmp_reduction_per_ply = 320, 80;
    nmp_reduction_per_centipawn = 14, 8;

    // ProbCut.
    table_probcut_margin = 215, 60;
    probcut_margin = 107, 35;
    probcut_improving = 31, 20;

    // Late-move, futility, history and SEE pruning. The first three are in sixteenths of a move.
    lmp_base = 35, 16;
    lmp_per_squared_ply = 8, 3;
    lmp_improving_percent = 119, 40;
    futility_base = 70, 30;
    futility_per_ply = 50, 16;
    capture_futility_base = 87, 50;
    capture_futility_per_ply = 98, 35;
    capture_futility_victim_percent = 148, 40;
    history_pruning_per_ply = 4300, 1400;
    see_quiet_per_squared_ply = 27, 8;
    see_noisy_per_ply = 96, 30;
    /// This much capture history forgives a centipawn.
    see_history_divisor = 61, 20;

    // Extensions.
    singular_depth = 6, 1;
    /// In sixteenths of a centipawn.
    singular_margin_per_ply = 11, 5;
    double_extension_margin = 9, 6;
    triple_extension_margin = 55, 25;
    /// Below that depth, the table's move is extended if the evaluation is this far under alpha.
    shallow_singular_margin = 9, 10;

    // Late-move reductions, summed in fractions of a ply.
    lmr_quiet_base = 1060, 350;
    /// Of the product of the logarithms of the depth and the move's number.
    lmr_quiet_slope = 388, 90;
    lmr_noisy_base = 0, 400;
    lmr_noisy_slope = 330, 110;
    lmr_history_per_ply = 12_600, 3000;
    lmr_non_pv = 1060, 400;
    lmr_table_pv = 1024, 400;
    /// Off as well, if the table knows such a node to this depth.
    lmr_deep_table_pv = 350, 300;
    lmr_cut_node = 1600, 500;
    lmr_not_improving = 580, 400;
    lmr_many_cutoffs = 750, 400;
    lmr_table_capture = 820, 450;
    /// For each centipawn by which the evaluation was corrected.
    lmr_correction = 19, 10;
    lmr_killer = 320, 500;
    lmr_check = 940, 600;
    /// For each time that this node's moves have raised alpha.
    lmr_alpha_raise = 610, 400;
    /// A reduced move that beats the best by this much is searched again a ply deeper or shallower.
    lmr_deeper_margin = 29, 12;
    lmr_shallower_margin = 6, 3;
    hindsight_margin = 18, 25;

    // Volatility: how much of the change that a position's grade calls for each margin gets.
    rfp_fall_percent = 66, 35;
    nmp_fall_percent = 50, 45;
    singular_fall_percent = 68, 40;
    razoring_rise_percent = 100, 40;
    futility_rise_percent = 52, 40;
    lmp_rise_percent = 16, 30;
    qs_rise_percent = 50, 50;
    /// These two come off a reduction for each grade.
    lmr_rise = 110, 150;
    nmp_reduction_per_grade = 190, 300;
    /// Off what a reduced move seems to have given away, for each grade of the reply's fall.
    hindsight_per_grade = 15, 12;
    /// More time for each grade of the root's two.
    time_grade_percent = 5, 4;

    // Quiescence search.
    qs_futility_margin = 37, 35;

    // History.
    history_bonus_per_ply = 238, 65;
    /// Off the bonus, and likewise off the malus.
    history_bonus_base = 55, 60;
    history_bonus_limit = 1900, 600;
    history_malus_per_ply = 244, 65;
    history_malus_base = 93, 60;
    history_malus_limit = 1700, 600;
    /// In 256ths: by how much each failed move's malus is less than that of the one before.
    malus_decay = 29, 24;
    /// In 128ths: how much of the butterfly history a new search forgets.
    butterfly_decay = 23, 12;
    /// Shares of the bonus.
    table_cutoff_percent = 43, 40;
    post_lmr_percent = 64, 50;
    all_node_percent = 21, 25;
    cut_node_percent = 129, 50;
    /// More, for a move whose number is beyond [`LATE_MOVE`].
    late_move_percent = 71, 40;
    /// What passing the turn alone costs.
    tempo = 22, 15;
    eval_history_scale = 14, 7;
    /// A table's correction is a centipawn for each 65,536 of its weight times its entry.
    pawn_correction_weight = 94, 60;
    piece_correction_weight = 132, 50;
    move_correction_weight = 157, 60;
    material_correction_weight = 109, 60;
    correction_scale = 18, 7;

    // Move ordering.
    order_victim_scale = 7, 3;
    order_check = 9200, 3500;
    /// For each centipawn of a piece that leaves a lesser one's reach, or against one that enters it.
    order_threat = 17, 6;

    // Time management.
    /// The moves that a clock without a next control is shared among.
    time_horizon = 19, 4;
    time_target_percent = 72, 12;
    /// No move takes more than this many tenths of the target.
    time_most_tenths = 61, 15;
    time_stability_percent = 90, 40;
    time_nodes_percent = 160, 30;
}

// Aspiration windows, in merit.
pub const ASPIRATION_DEPTH: i32 = 4;
/// The window widens with the score, up to this one.
pub const ASPIRATION_SCORE_CAP: i32 = 2000;
pub const ASPIRATION_SCORE_DIVISOR: i32 = 4;
pub const WIDEST_ASPIRATION: i32 = 600 * MERIT_PER_CENTIPAWN;
/// After fail-highs below this score, the root is searched up to this much shallower.
pub const FAIL_HIGH_SCORE: i32 = 1000;
pub const FAIL_HIGH_REDUCTION: i32 = 3;
/// A mate is trusted once the search is this much deeper than the mate is long.
pub const MATE_CONFIRMATION: i32 = 12;

/// A thread's vote counts this much merit more than its lead over the lowest.
pub const VOTE_BASE: i64 = 8 * MERIT_PER_CENTIPAWN as i64;

// Scoring single moves.
pub const SCORER_WINDOW: i32 = 50;
/// No limit ends a glance before this many nodes.
pub const SCORER_FIRST_NODES: u64 = 2000;

// Transposition table.
/// From this halfmove clock there are no cutoffs, as the table does not know the fifty-move rule.
pub const TABLE_HALFMOVE_LIMIT: u16 = 90;
pub const TABLE_PROBCUT_REDUCTION: i32 = 4;
/// A tablebase's result is stored as if from a search this much deeper.
pub const TABLEBASE_DEPTH: i32 = 6;

// No pruning near the root.
pub const THOROUGH_DEPTH: i32 = 10;
pub const THOROUGH_PLY: usize = 3;
/// The last of those plies is spared only this many iterations later.
pub const THOROUGH_LAST_PLY_DELAY: i32 = 2;
pub const THOROUGH_ROOT_MOVE_DEPTH: i32 = 3;

// The depths from which, or up to which, each rule holds.
pub const IIR_DEPTH: i32 = 4;
pub const NMP_DEPTH: i32 = 3;
pub const NMP_VERIFICATION_DEPTH: i32 = 14;
pub const PROBCUT_DEPTH: i32 = 5;
pub const FUTILITY_DEPTH: i32 = 8;
pub const CAPTURE_FUTILITY_DEPTH: i32 = 5;
pub const HISTORY_PRUNING_DEPTH: i32 = 5;
pub const LMR_DEPTH: i32 = 2;
pub const HINDSIGHT_DEPTH: i32 = 2;

/// Beyond this score the search is for a mate, which no evaluation foretells.
pub const RAZORING_SCORE: i32 = 600;
pub const PROBCUT_REDUCTION: i32 = 4;

// Extensions.
pub const SINGULAR_TABLE_DEPTH_GAP: i32 = 3;
pub const NEGATIVE_EXTENSION: i32 = -2;
/// Nothing is extended beyond this many times the root's depth.
pub const EXTENSION_PLY_FACTOR: i32 = 2;

// Reductions.
pub const PLY: i32 = 1024;
pub const LMR_CUTOFF_COUNT: u32 = 2;
pub const HINDSIGHT_EXTENSION_REDUCTION: i32 = 3;

/// After this many moves, the quiescence search tries only recaptures.
pub const QS_MOVE_LIMIT: u32 = 2;

// History.
pub const HISTORY_LIMIT: i32 = 16_384;
pub const LATE_MOVE: u8 = 7;
pub const EVAL_HISTORY_LIMIT: i32 = 75;
pub const CORRECTION_UNIT: i32 = 65_536;
pub const CORRECTION_DOUBT_LIMIT: i32 = 80;
pub const CORRECTION_BONUS_LIMIT: i32 = HISTORY_LIMIT / 4;

// Move ordering.
pub const ORDER_CAPTURE_HISTORY_DIVISOR: i32 = 4;
pub const ORDER_QUIET_HISTORY_DIVISOR: i32 = 2;

// Time management.
/// No search ends on time before this depth.
pub const TIME_DEPTH: i32 = 4;
pub const TIME_INCREMENT_QUARTERS: u32 = 3;
/// A move takes at most this share of the clock.
pub const TIME_MOST_SHARE: f64 = 0.5;
pub const TIME_LAST_MOVE_SHARE: f64 = 0.75;
pub const TIME_STABILITY_BASE: f64 = 0.8;
/// The share of the nodes that the best move has in a search that takes its target.
pub const TIME_USUAL_NODE_SHARE: f64 = 0.71;
pub const TIME_SCORE_DROP: f64 = 50.0;
pub const TIME_SCORE_DROP_LEAST: f64 = 0.85;
pub const TIME_SCORE_DROP_MOST: f64 = 1.5;
/// A pause leaves this much of the clock alone, and takes at most this part of the rest.
pub const PAUSE_RESERVE: Duration = Duration::from_secs(2);
pub const PAUSE_RESERVE_OVERHEADS: u32 = 20;
pub const PAUSE_CLOCK_DIVISOR: u32 = 8;
pub const PAUSE_MOVETIME_SHARE: f64 = 0.9;
