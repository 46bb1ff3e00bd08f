//! Why a move was bad: what it allows, and what it misses.

use super::{
    Analyst, Claim, Kind,
    reasons::{Branch, Frame, Reason, Voice},
    tactics::{Tactics, leading_theme, tactics},
};
use crate::{
    chess::{board::Move, game::Game},
    engine::{
        search::{Limits, Line},
        tactics::{Combination, Theme},
    },
};

/// A punishing line that wins nothing at once is given for this many half-moves.
const QUIET_PLIES: usize = 4;
/// In centipawns. A lighter reason gets no sentence beside another.
const WORTH_A_SENTENCE: i32 = 75;
/// A reason of this weight is the whole story.
const DECISIVE: i32 = 200;
/// A plain tactic comes first, unless the other reason weighs this many times as much.
const OVERWHELMING: i32 = 5;
const PLAY_ON_NODES: u64 = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub allows: Vec<Theme>,
    pub misses: Vec<Theme>,
    /// The plain tactic that accounts for it, if one does.
    pub kind: Kind,
    /// All that the sentence claims, the chief cause first.
    pub causes: Vec<Claim>,
    pub sentence: String,
    /// The line that punishes it, from the position after it. It is empty if the game is over.
    pub refutation: Vec<Move>,
}

/// `best` is the line from the game's position, and `reply` the one after `mv`.
pub(super) fn explain(
    game: &Game,
    mv: Move,
    [best, reply]: [&Line; 2],
    rating: u32,
    analyst: &mut Analyst,
) -> Explanation {
    let (Tactics { allows, misses, kind, gains: [harm, forgone] }, voice) =
        (tactics(game, mv, best, reply), Voice::of(rating));
    let [allowed, missed] = Branch::pair(game, mv, best, reply);
    // Where more is given up than is given away, what was missed comes first.
    let leans_to_missed = allowed.score.0 < missed.score.0;
    let allowed = Reason::of(game, &allowed, harm, analyst);
    let missed = Reason::of(game, &missed, forgone, analyst);

    let is_missed_first = match kind {
        _ if reply.moves.is_empty() || missed.is_prevention() => false,
        Kind::Allows(_) if missed.weight < OVERWHELMING * allowed.weight => false,
        Kind::Misses(_) if allowed.weight < OVERWHELMING * missed.weight => true,
        _ if leans_to_missed => missed.weight > allowed.weight,
        _ => 2 * missed.weight > 3 * allowed.weight,
    };
    let told = match is_missed_first {
        true => [(&missed, Frame::Misses), (&allowed, Frame::AlsoAllows)],
        false => [(&allowed, Frame::Allows), (&missed, Frame::Better)],
    };
    let [first, second] = told.map(|(reason, _)| reason.weight);
    let wants_more = kind == Kind::Positional && first < DECISIVE && voice != Voice::Plain;
    let has_second = second >= DECISIVE && 2 * second >= first
        || second >= WORTH_A_SENTENCE && (wants_more || first == 0);
    // With no reply to give, the better line is what there is to learn.
    let told = &told[..if has_second || reply.moves.is_empty() { 2 } else { 1 }];
    let sentences = told.iter().map(|(reason, frame)| reason.sentence(*frame, voice));
    Explanation {
        allows,
        misses,
        kind,
        causes: told.iter().flat_map(|(reason, _)| reason.claims.clone()).collect(),
        sentence: sentences.collect::<Vec<_>>().join(" "),
        refutation: refutation(game, mv, &allowed, analyst),
    }
}

fn refutation(game: &Game, mv: Move, allowed: &Reason, analyst: &mut Analyst) -> Vec<Move> {
    let line = &allowed.line;
    if line.moves.is_empty() {
        // A draw that can be claimed need not be.
        let mut later = game.clone();
        later.push(mv);
        return match later.outcome() {
            None => analyst.best(&later, &Limits::nodes(PLAY_ON_NODES)).moves[..1].to_vec(),
            Some(_) => Vec::new(),
        };
    }
    let plies = match allowed.plies() {
        plies @ 1.. if allowed.ends_in_gain() => plies,
        plies => line.pause_from(plies.max(QUIET_PLIES)),
    };
    line.moves[..plies].to_vec()
}

/// What a move allows, in plain words that do not give the best move away.
pub(super) fn objection(
    game: &Game,
    mv: Move,
    [best, reply]: [&Line; 2],
    analyst: &mut Analyst,
) -> String {
    let Tactics { kind, gains: [harm, _], .. } = tactics(game, mv, best, reply);
    let [allowed, _] = Branch::pair(game, mv, best, reply);
    let mut reason = Reason::of(game, &allowed, harm, analyst);
    if let Some(&solution) = best.moves.first() {
        reason = reason.hiding(solution);
    }
    let is_missed = matches!(kind, Kind::Misses(_)) || best.score.mate() > Some(0);
    let sentence = reason.sentence(Frame::Allows, Voice::Plain);
    if is_missed && reason.weight < DECISIVE {
        "There is a much stronger move.".into()
    } else if reason.claims.is_empty() {
        format!("{sentence} There is a better move.")
    } else {
        sentence
    }
}

/// For a move after which the opponent mates, where no move was better.
pub(super) fn inevitable(game: &Game, mv: Move, reply: &Line, rating: u32) -> Option<Explanation> {
    let history = [game.position().clone(), game.position().after(mv)];
    let line =
        Combination::of(&history, &reply.moves, reply.score).filter(|line| line.mate.is_some())?;
    let reason = Reason::of_combination(&line, None);
    Some(Explanation {
        allows: line.themes(),
        misses: Vec::new(),
        kind: Kind::Allows(leading_theme(&line)),
        sentence: reason.sentence(Frame::Follows, Voice::of(rating)),
        causes: reason.claims,
        refutation: reply.moves.clone(),
    })
}

/// A sentence on what a combination at the end of this game does.
pub(super) fn point(game: &Game, line: &Combination, voice: Voice) -> String {
    Reason::of_combination(line, game.recent_move(0)).sentence(Frame::Point, voice)
}
