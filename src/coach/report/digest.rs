//! All that a report needs of one reviewed game. It is small, so thousands are read in a moment.

use serde::{Deserialize, Serialize};

use super::{
    StudiedGame, TimeTrouble, Weakness,
    mistakes::{OPENING_PLIES, PHASES, phase},
    sheet::Example,
};
use crate::{
    chess::{
        board::Color,
        game::{numbered_line, san},
    },
    coach::{
        Kind, PeopleShares, REVIEW_VERSION, Review, ReviewedMove,
        endgames::Playout,
        library::{Fate, Speed},
        rating::Clues,
    },
    engine::{eval::winning_chance, tactics::Judgement},
};

/// Its last digits are raised whenever the digest of a review changes, or a finding's name does.
pub const DIGEST_VERSION: u32 = 100 * REVIEW_VERSION + 1;

/// A game's accuracy in a phase needs this many half-moves of it.
const SHORTEST_PHASE: usize = 4;
/// An error with no cause teaches as little as one that takes this long to show.
const UNEXPLAINED_PLIES: usize = 10;
/// Traps are looked for in this many half-moves.
const TRAP_PLIES: usize = 40;
/// Shares of people: fewer than the first make a rare mistake, and at least the second a common one.
pub(super) const RARE: f32 = 0.05;
pub(super) const COMMON: f32 = 0.3;
/// At least this share of people play an easy move.
pub(super) const EASY: f32 = 0.8;

pub const SPOILED: &str = "A won game that was not won";
pub(super) const COMMON_MISTAKES: &str = "Mistakes that many make";
pub(super) const SLOW_MOVES: &str = "Long thoughts on easy moves";
pub(super) const SHORT_OF_TIME: &str = "Running short of time";

#[derive(Deserialize, Serialize)]
pub struct Digest {
    /// That of its game, if that is stored.
    #[serde(skip)]
    pub id: Option<String>,
    pub(super) label: String,
    pub(super) side: Color,
    pub(super) fate: Option<Fate>,
    pub(super) date: String,
    pub(super) time_of_day: String,
    pub(super) speed: Speed,
    pub(super) family: String,
    /// From the tags: on Lichess's scale, and as its own pool has it.
    pub(super) level: Option<u32>,
    pub(super) rating: Option<(String, u32)>,
    pub accuracy: Option<f64>,
    pub(super) chance_after_opening: f32,
    pub(super) phases: [Phase; 3],
    pub(super) clues: Clues,
    /// Mistakes and blunders, and the opening's inaccuracies.
    pub(super) slips: Vec<Slip>,
    /// `None` without a clock that can run short.
    pub(super) time: Option<TimeTrouble>,
    pub(super) first_hurried: Option<usize>,
    /// Easy moves that took long, each with its seconds.
    pub(super) slow: Vec<(f64, Example)>,
    /// Whether its moves' times are known, and there was time to spend.
    pub(super) is_paced: bool,
    /// `None` if it does not say how it ended; otherwise what a fallen flag has cost, if one did.
    pub(super) flag: Option<Vec<(usize, f32)>>,
    /// Its last position that was still won, if it was not won in the end.
    pub spoiled: Option<Playout>,
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Phase {
    pub moves: usize,
    pub accuracy: Option<f64>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Slip {
    pub loss: f32,
    pub phase: usize,
    pub kind: Kind,
    /// Whether it is a mistake or a blunder.
    pub is_serious: bool,
    /// Whether it is the first of its kind in a row. One oversight that lasts counts once.
    pub is_counted: bool,
    pub weaknesses: Vec<Weakness>,
    /// What it has in common with any other fall into the same trap, and the moves before it.
    pub trap: Option<(String, String)>,
    pub people: Option<PeopleShares>,
    pub seconds: Option<f64>,
    /// The higher, the more it teaches.
    pub clarity: f32,
    pub example: Example,
    /// The move and the best one, in UCI notation.
    pub moves: [String; 2],
}

impl Slip {
    pub fn is_rare(&self) -> bool {
        self.is_counted && self.people.is_some_and(|people| people.played < RARE)
    }

    pub fn is_common(&self) -> bool {
        self.is_counted && self.people.is_some_and(|people| people.played >= COMMON)
    }
}

pub(super) fn blind_spot(kind: Kind) -> String {
    format!("Blind spot: {}", kind.name().to_lowercase())
}

pub(super) fn errors_in(phase: usize) -> String {
    format!("Mistakes in the {}", PHASES[phase].to_lowercase())
}

impl Digest {
    pub fn of(studied: &StudiedGame, review: &Review) -> Self {
        let (side, facts) = (studied.played.side, &studied.facts);
        let own = || review.moves.iter().enumerate().filter(|(_, one)| one.side() == side);
        let chance_before = |ply: usize| {
            let last = own().take_while(|&(own, _)| own < ply).last();
            last.map_or(winning_chance(0), |(_, one)| one.chances()[1])
        };
        let end = review.moves.len();
        let final_chance =
            review.scores().last().map_or(0.0, |score| winning_chance(score.0 * side.sign()));
        let mut digest = Self {
            id: None,
            label: studied.label.clone(),
            side,
            fate: facts.fate,
            date: facts.date.clone(),
            time_of_day: facts.time.clone(),
            speed: facts.speed,
            family: facts.family.clone(),
            level: facts.level,
            rating: facts.rating.map(|rating| (facts.pool.clone(), rating)),
            accuracy: review.accuracy(side),
            chance_after_opening: chance_before(OPENING_PLIES),
            phases: Default::default(),
            clues: review.clues(side, facts.speed),
            slips: Vec::new(),
            time: None,
            first_hurried: None,
            slow: Vec::new(),
            spoiled: Playout::of_spoiled(review, side, studied.result),
            is_paced: studied.clock.as_ref().is_some_and(|clock| clock.pace().is_some()),
            flag: (studied.is_lost_on_time)
                .map(|is_lost| Vec::from_iter(is_lost.then_some((end, final_chance)))),
        };
        digest.add_phases(review);
        for (ply, one) in own() {
            digest.add_slip(studied, review, ply, one);
        }
        digest.add_time(studied, review);
        digest
    }

    fn add_phases(&mut self, review: &Review) {
        let mut start = 0;
        for moves in review.moves.chunk_by(|one, next| phase(&one.before) == phase(&next.before)) {
            let own = &mut self.phases[phase(&moves[0].before)];
            own.moves += moves.iter().filter(|one| one.side() == self.side).count();
            if moves.len() >= SHORTEST_PHASE {
                own.accuracy = review.accuracy_in(self.side, start..start + moves.len());
            }
            start += moves.len();
        }
    }

    fn add_slip(&mut self, studied: &StudiedGame, review: &Review, ply: usize, one: &ReviewedMove) {
        let is_serious = one.judgement >= Some(Judgement::Mistake);
        let Some(explanation) = one.judgement.and(one.explanation.as_ref()) else { return };
        if !is_serious && ply >= OPENING_PLIES {
            return;
        }
        let goes_on = |last: &Slip| {
            last.is_serious && last.example.ply + 2 == ply && last.kind == explanation.kind
        };
        let is_counted = is_serious && !self.slips.last().is_some_and(goes_on);
        let mut weaknesses = Weakness::of(one);
        if let Some(clock) = &studied.clock {
            weaknesses.extend(clock.is_quick(ply).then_some(Weakness::Rushing));
            weaknesses.extend(clock.is_in_trouble(ply).then_some(Weakness::TimeTrouble));
        }
        weaknesses.retain(|_| is_serious);
        let line = || numbered_line(&review.game.positions()[0], &review.game.moves()[..ply]);
        let plies = explanation.causes.iter().map(|claim| claim.plies).max();
        self.slips.push(Slip {
            loss: one.loss,
            phase: phase(&one.before),
            kind: explanation.kind,
            is_serious,
            is_counted,
            weaknesses,
            trap: trap(one).filter(|_| ply < TRAP_PLIES).map(|trap| (trap, line())),
            people: one.people,
            seconds: studied.clock.as_ref().and_then(|clock| clock.spent(ply)),
            clarity: one.loss - 5.0 * plies.unwrap_or(UNEXPLAINED_PLIES) as f32,
            example: Example::of(ply, one),
            moves: [one.mv, one.best.first().copied().unwrap_or(one.mv)].map(|mv| mv.uci(true)),
        });
    }

    fn add_time(&mut self, studied: &StudiedGame, review: &Review) {
        let Some(clock) = &studied.clock else { return };
        let mut time = TimeTrouble { games_with_clocks: 1, ..TimeTrouble::default() };
        for (ply, one) in review.moves.iter().enumerate().filter(|(_, one)| one.side() == self.side)
        {
            let is_error = usize::from(one.judgement >= Some(Judgement::Mistake));
            if clock.is_in_trouble(ply) {
                self.first_hurried.get_or_insert(ply);
                time.moves_in_trouble += 1;
                time.errors_in_trouble += is_error;
            } else if ply >= OPENING_PLIES {
                time.other_moves += 1;
                time.other_errors += is_error;
            }
            let Some(seconds) = clock.spent(ply) else { continue };
            time.timed_moves += 1;
            time.timed_seconds += seconds;
            time.timed_errors += is_error;
            time.rushed_errors += is_error * usize::from(clock.is_quick(ply));
            if one.judgement.is_none() && one.odds.is_some_and(|odds| odds.typical() >= EASY) {
                time.easy_moves += 1;
                time.easy_seconds += seconds;
                if clock.is_slow(ply) {
                    time.slow_easy_moves += 1;
                    self.slow.push((seconds, Example::of(ply, one)));
                }
            }
        }
        time.games_in_trouble = usize::from(self.first_hurried.is_some());
        time.losses_on_time = usize::from(studied.is_lost_on_time == Some(true));
        self.time = Some(time);
    }

    /// The ply and the loss of each time that a weakness showed; `None` if it could not have.
    pub(super) fn lapses(&self, weakness: Weakness) -> Option<Vec<(usize, f32)>> {
        match weakness {
            Weakness::Flagging => return self.flag.clone(),
            Weakness::TimeTrouble if self.time.is_none() => return None,
            Weakness::Rushing if !self.is_paced => return None,
            _ => {}
        }
        let slips = self.slips.iter().filter(|slip| slip.weaknesses.contains(&weakness));
        Some(slips.map(|slip| (slip.example.ply, slip.loss)).collect())
    }

    /// The winning chance that a weakness gave away. A game can be lost only once.
    pub(super) fn cost(&self, weakness: Weakness) -> Option<f64> {
        let sum = self.lapses(weakness)?.iter().fold(0.0, |sum, &(_, loss)| sum + f64::from(loss));
        Some(sum.min(100.0))
    }

    /// The name of each thing that a report counts in it, with the ply of its move.
    pub fn findings(&self) -> Vec<(String, usize)> {
        let mut found = Vec::new();
        for weakness in Weakness::ALL {
            let lapses = self.lapses(weakness).unwrap_or_default();
            found.extend(lapses.into_iter().map(|(ply, _)| (weakness.name().to_owned(), ply)));
        }
        for slip in &self.slips {
            let names = [
                slip.is_serious.then(|| errors_in(slip.phase)),
                slip.is_counted.then(|| slip.kind.name()),
                slip.is_rare().then(|| blind_spot(slip.kind)),
                slip.is_common().then(|| COMMON_MISTAKES.into()),
                slip.trap.as_ref().map(|(name, _)| name.clone()),
            ];
            for name in names.into_iter().flatten() {
                // A phase's mistakes may be a weakness too.
                let finding = (name, slip.example.ply);
                if !found.contains(&finding) {
                    found.push(finding);
                }
            }
        }
        found.extend(self.slow.iter().map(|(_, example)| (SLOW_MOVES.into(), example.ply)));
        found.extend(self.first_hurried.map(|ply| (SHORT_OF_TIME.into(), ply)));
        let spoiled = self.spoiled.as_ref().map(|playout| playout.game.position().ply() as usize);
        found.extend(spoiled.map(|ply| (SPOILED.into(), ply)));
        found
    }
}

/// A tactic is the same trap if the same blow is allowed or missed, whatever else is on the board.
/// Another error is if the same move was played in place of the same better one.
fn trap(one: &ReviewedMove) -> Option<String> {
    let (explanation, before, side) = (one.explanation.as_ref()?, &one.before, one.side());
    let better = san(before, *one.best.first()?);
    Some(match explanation.kind {
        Kind::Positional => format!("{} in place of {better}, as {side}", san(before, one.mv)),
        Kind::Misses(_) => format!("{} with {better}, as {side}", explanation.kind.name()),
        Kind::Allows(_) => {
            let (after, &reply) = (before.after(one.mv), explanation.refutation.first()?);
            let blow = san(&after, reply);
            format!("{} by {blow} from {}, as {side}", explanation.kind.name(), reply.from())
        }
    })
}
