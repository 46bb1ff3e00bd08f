//! The mate or material that an error allows or misses, as far as the scores bear it out.

use serde::{Deserialize, Serialize};

use super::reasons::Gain;
use crate::{
    chess::{
        board::{Move, Position, Role},
        game::Game,
    },
    engine::{
        search::{Line, Score},
        tactics::{Combination, Theme},
    },
};

const PAWN: i32 = Role::Pawn.value();
/// Material is the reason only if the score falls by this share of it, and it makes up this
/// share of the fall.
const BORNE_OUT: f32 = 0.6;
const WEIGHTY: f32 = 0.3;
/// Beyond this many centipawns, a score's fall says little.
const DECIDED: i32 = 800;
/// What falls later than this many half-moves is as good as no reason. A motif earns two more.
const PAWN_HORIZON: usize = 0;
const PIECE_HORIZON: usize = 4;

pub(super) struct Tactics {
    pub allows: Vec<Theme>,
    pub misses: Vec<Theme>,
    /// `Positional` unless one is plain, and accounts for the error.
    pub kind: Kind,
    /// What the punishing line and the better one win, plainly or not.
    pub gains: [Option<Gain>; 2],
}

/// A kind of mistake. `None` stands for material that is won without a motif.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Kind {
    Allows(Option<Theme>),
    Misses(Option<Theme>),
    Positional,
}

/// `best` is the line from the game's position, and `reply` the one after `mv`.
pub(super) fn tactics(game: &Game, mv: Move, best: &Line, reply: &Line) -> Tactics {
    let before = game.position();
    let fall = best.score.0.clamp(-DECIDED, DECIDED) + reply.score.0.clamp(-DECIDED, DECIDED);
    let punishment =
        Combination::of(&[before.clone(), before.after(mv)], &reply.moves, reply.score);
    let chance = Combination::of(game.positions(), &best.moves, best.score);

    // Both count from before the move, and only as far as the other line does not share them.
    let lost =
        punishment.as_ref().map_or(taken(before, mv, &reply.moves), |line| line.gain_since(before));
    let won = chance.as_ref().map_or(-conceded(before, best), |line| line.gain_since(before));
    let takes_alike = |line: &Combination| {
        line.mate.is_none()
            && line.findings.is_empty()
            && before.is_noisy(mv)
            && line.line.moves[0].to() == mv.to()
    };
    let is_same_prize = best.moves.first().is_some_and(|best| best.to() == mv.to());
    let net_loss = if is_same_prize { lost + won } else { lost.min(lost + won) };
    let mut gains = [
        gain(punishment.clone(), net_loss, fall),
        gain(chance.clone().filter(|line| !takes_alike(line)), won.min(lost + won), fall),
    ];
    let is_reason = |line: &Combination, material: i32| {
        line.mate.is_some()
            || material >= PAWN
                && line.payoff
                    <= 2 * usize::from(!line.findings.is_empty())
                        + if material > PAWN { PIECE_HORIZON } else { PAWN_HORIZON }
                && fall as f32 >= (BORNE_OUT * material.min(3 * PAWN) as f32).max(PAWN as f32)
    };
    let punishment = punishment.filter(|line| is_supported(line, reply.score));
    let chance = chance.filter(|line| is_supported(line, best.score));
    let is_mated_anyway = best.score.mate().is_some_and(|moves| moves < 0);
    // A tactic that only wins back what the move took is still why the move fails.
    let is_tactic = |line: &Combination| {
        !line.findings.is_empty()
            && line.gain_since(&line.line.positions[0]) >= 2 * PAWN
            && fall >= PAWN / 2
    };
    let punishment = punishment.filter(|line| {
        !(line.mate.is_some() && is_mated_anyway)
            && (is_reason(line, lost.min(lost + won)) || is_tactic(line))
    });
    // Taking the same piece in another way misses no material.
    let chance = chance.filter(|line| is_reason(line, won.min(lost + won)) && !takes_alike(line));

    let themes = |line: &Option<Combination>| line.as_ref().map_or(Vec::new(), Combination::themes);
    let (allows, misses) = (themes(&punishment), themes(&chance));
    let weight = |line: &Option<Combination>, material: i32| match line {
        Some(line) if line.mate.is_some() => i32::MAX,
        Some(line) if is_far_fetched(line) => 0,
        Some(line) if !line.findings.is_empty() => material.max(1),
        Some(_) if material as f32 >= WEIGHTY * fall.min(6 * PAWN) as f32 => material,
        _ => 0,
    };
    let (harm, forgone) = (weight(&punishment, lost), weight(&chance, won));
    let kind = match (punishment, chance) {
        (Some(combination), _) if harm > 0 && harm >= forgone => {
            let kind = Kind::Allows(leading_theme(&combination));
            gains[0] = Some(Gain { combination, weight: harm.clamp(PAWN, DECIDED) });
            kind
        }
        (_, Some(combination)) if forgone > 0 => {
            let kind = Kind::Misses(leading_theme(&combination));
            gains[1] = Some(Gain { combination, weight: forgone.clamp(PAWN, DECIDED) });
            kind
        }
        _ => Kind::Positional,
    };
    Tactics { allows, misses, kind, gains }
}

/// For a line that wins this much more than the other. It weighs less the later that comes.
fn gain(line: Option<Combination>, material: i32, fall: i32) -> Option<Gain> {
    let combination = line.filter(|line| line.mate.is_some() || material >= PAWN)?;
    let weight = material.min(fall.max(PAWN)) * (12 - combination.payoff.min(8) as i32) / 12;
    Some(Gain { combination, weight })
}

/// How much of a line that was missed can be shown, with no capture beyond those that are named.
pub(super) fn missed_plies(game: &Game, best: &Line) -> usize {
    let Some(Combination { line, shown, .. }) =
        Combination::of(game.positions(), &best.moves, best.score)
    else {
        return best.moves.len();
    };
    let mut later = shown..line.moves.len();
    later.find(|&ply| line.positions[ply].is_noisy(line.moves[ply])).unwrap_or(line.moves.len())
}

/// Whether the line is too long, or leaves the defender too free, to be told as what must follow.
pub(super) fn is_far_fetched(line: &Combination) -> bool {
    let shown = line.findings.first().map_or(line.payoff, |finding| finding.ply);
    line.payoff > PIECE_HORIZON + 2 || (0..shown).step_by(2).any(|ply| !line.line.is_forcing(ply))
}

/// Whether the score is in keeping with the material. If not, the material is likely to go back.
pub(super) fn is_supported(line: &Combination, score: Score) -> bool {
    let lead = line.outcome.material_lead(line.line.attacker()).min(4 * PAWN);
    let expected = if lead > 0 { 3 * lead / 4 } else { 3 * lead / 2 };
    score.0 + PAWN / 2 >= expected
}

pub(super) fn leading_theme(line: &Combination) -> Option<Theme> {
    match line.mate {
        Some(_) if line.is_back_rank_mate() => Some(Theme::BackRankMate),
        Some(_) => Some(Theme::Mate),
        None => line.findings.first().map(|finding| finding.motif.theme()),
    }
}

/// What a move and its sequel lose, where the reply wins nothing: less than 0 if they win.
fn taken(before: &Position, mv: Move, reply: &[Move]) -> i32 {
    let line: Vec<Move> = std::iter::once(mv).chain(reply.iter().copied()).collect();
    let gain = Combination::of(std::slice::from_ref(before), &line, Score(0));
    -gain.map_or(0, |line| line.gain_since(before))
}

/// What even the best line loses.
fn conceded(before: &Position, best: &Line) -> i32 {
    let Some((&first, rest)) = best.moves.split_first() else { return 0 };
    let loss = Combination::of(&[before.after(first)], rest, Score(0));
    loss.map_or(0, |line| line.gain_since(before).max(0))
}
