//! What the blend is told about each move.

use super::{
    Mover, Observation,
    inputs::{Clocks, Speed},
    lookahead::{Look, Lookahead},
    matrix::{LANES, Matrix, entropy, values_mut},
    policy::POLICY,
    scales::Site,
    utility,
};
use crate::{
    chess::board::{Move, Position},
    engine::{eval::winning_chance, search::Score},
};

/// A move that is less likely counts as this likely, as a log-probability.
const LEAST_PRIOR: f32 = -12.0;

/// What is known of one move.
pub(super) struct Facts<'a> {
    position: &'a Position,
    shared: &'a Shared,
    look: &'a Look,
    mv: Move,
    policy: f32,
    /// How likely the policy finds the reply that the search expects, and the move after that.
    reply: f32,
    follow_up: f32,
    play: Play,
}

/// What happens in a move's line.
struct Play {
    /// In centipawns.
    material: i32,
    /// The captures and checks that follow the move without a break.
    forcing: usize,
}

impl Play {
    fn of(start: &Position, line: &[Move]) -> Self {
        let (mut position, mut forcing) = (start.after(line[0]), 0);
        for (step, &mv) in line[1..].iter().enumerate() {
            let is_capture = position.is_noisy(mv);
            position.make(mv);
            forcing += usize::from(forcing == step && (is_capture || position.in_check()));
        }
        Self {
            material: position.material_lead(start.turn()) - start.material_lead(start.turn()),
            forcing,
        }
    }
}

/// What the moves of a position have in common.
struct Shared {
    mover: Mover,
    /// The mover's and the opponent's.
    haste: [f32; 2],
    level: f32,
    depth: f32,
    is_opening: bool,
    top_policy: f32,
    entropy: f32,
    /// The best shallow, middle and deep scores.
    best: [Score; 3],
    second_best: Score,
    danger: Option<Score>,
    /// The deep loss that the policy alone would have on average.
    expected_loss: f32,
    /// The deep loss of the policy's likeliest move, and the policy for the best one.
    likeliest_loss: f32,
    best_policy: f32,
}

impl Facts<'_> {
    fn score(&self, stage: usize) -> Score {
        scores(self.look)[stage].min(self.shared.best[stage])
    }

    fn loss(&self, stage: usize) -> f32 {
        loss(self.shared.best[stage], self.score(stage))
    }

    fn utility_loss(&self, stage: usize) -> f32 {
        (utility(self.shared.best[stage]) - utility(self.score(stage))).sqrt() / 2.0
    }

    fn mate(&self) -> i32 {
        self.look.line.score.mate().unwrap_or(0)
    }
}

fn scores(look: &Look) -> [Score; 3] {
    [look.shallow, look.middle, look.line.score]
}

/// In units of 25 points of winning chance.
fn loss(best: Score, score: Score) -> f32 {
    (winning_chance(best.0) - winning_chance(score.0)).max(0.0) / 25.0
}

/// The rise in utility, drawn in so that small changes count too.
fn gain(from: Score, to: Score) -> f32 {
    let change = utility(to) - utility(from);
    change.abs().sqrt().copysign(change) / 2.0
}

type Input = (&'static str, fn(&Facts) -> f32);

/// The first of the inputs, which leave the clocks aside.
pub(super) const UNTIMED_INPUTS: usize = 52;

pub(super) const INPUTS: [Input; 4 * LANES] = [
    ("level", |facts| facts.shared.level),
    ("depth", |facts| facts.shared.depth.min(8.0) / 4.0 - 1.0),
    ("opening", |facts| facts.shared.is_opening.into()),
    ("phase", |facts| facts.position.phase() as f32 / 12.0 - 1.0),
    ("entropy", |facts| facts.shared.entropy - 1.5),
    ("expected loss", |facts| facts.shared.expected_loss.sqrt()),
    ("standing", |facts| winning_chance(facts.shared.best[2].0) / 50.0 - 1.0),
    ("policy", |facts| facts.policy.max(LEAST_PRIOR) / 3.0 + 1.0),
    ("probability", |facts| 2.0 * facts.policy.exp()),
    ("likeliest", |facts| (facts.policy == facts.shared.top_policy).into()),
    ("candidate", |facts| facts.look.is_candidate.into()),
    ("shallow loss", |facts| facts.loss(0)),
    ("middle loss", |facts| facts.loss(1)),
    ("deep loss", |facts| facts.loss(2)),
    ("deep loss by level", |facts| facts.loss(2) * facts.shared.level),
    ("shallow utility", |facts| facts.utility_loss(0)),
    ("middle utility", |facts| facts.utility_loss(1)),
    ("deep utility", |facts| facts.utility_loss(2)),
    ("deep utility by level", |facts| facts.utility_loss(2) * facts.shared.level),
    ("best", |facts| (facts.look.is_candidate && facts.score(2) == facts.shared.best[2]).into()),
    ("mating", |facts| if facts.mate() > 0 { 2.0 / facts.mate() as f32 } else { 0.0 }),
    ("mated", |facts| if facts.mate() < 0 { -2.0 / facts.mate() as f32 } else { 0.0 }),
    ("drawn", |facts| (facts.look.line.score == Score(0)).into()),
    ("capture", |facts| facts.position.victim(facts.mv).is_some().into()),
    ("check", |facts| facts.position.after(facts.mv).in_check().into()),
    ("sacrifice", |facts| (facts.position.exchange_value(facts.mv) < 0).into()),
    ("reply", |facts| facts.reply / 3.0),
    ("likely reply", |facts| facts.reply.exp()),
    ("loss to a likely reply", |facts| facts.reply.exp() * facts.loss(2)),
    ("reply takes the piece", |facts| {
        facts.look.line.moves.get(1).is_some_and(|reply| reply.to() == facts.mv.to()).into()
    }),
    ("follow-up", |facts| facts.follow_up / 3.0),
    ("likely follow-up", |facts| facts.follow_up.exp()),
    ("in check", |facts| facts.position.in_check().into()),
    ("only move", |facts| loss(facts.shared.best[2], facts.shared.second_best).sqrt()),
    ("danger", |facts| {
        facts.shared.danger.map_or(0.0, |passed| gain(passed, facts.shared.best[2]))
    }),
    ("danger of mate", |facts| facts.shared.danger.and_then(Score::mate).is_some().into()),
    ("better than a pass", |facts| {
        facts.shared.danger.map_or(0.0, |passed| gain(passed, facts.score(2)))
    }),
    ("threat", |facts| facts.look.threat.map_or(0.0, |threat| gain(facts.score(1), threat))),
    ("threat over the best", |facts| {
        facts.look.threat.map_or(0.0, |threat| gain(facts.shared.best[1], threat))
    }),
    ("threat of mate", |facts| {
        facts.look.threat.and_then(Score::mate).is_some_and(|moves| moves > 0).into()
    }),
    ("immediate gain", |facts| gain(facts.shared.best[0], facts.look.immediate)),
    ("shallow gain", |facts| gain(facts.shared.best[0], facts.look.shallow)),
    ("deepening gain", |facts| gain(facts.look.shallow, facts.look.line.score)),
    ("outlook", |facts| winning_chance(facts.score(2).0) / 50.0 - 1.0),
    ("material won", |facts| facts.play.material.clamp(-500, 500) as f32 / 300.0),
    ("forcing moves", |facts| facts.play.forcing as f32 / 3.0),
    ("forcing reply", |facts| (facts.play.forcing > 0).into()),
    ("loss over the policy's", |facts| facts.loss(2).sqrt() - facts.shared.expected_loss.sqrt()),
    ("likeliest's loss", |facts| facts.shared.likeliest_loss.sqrt()),
    ("loss over the likeliest's", |facts| {
        facts.loss(2).sqrt() - facts.shared.likeliest_loss.sqrt()
    }),
    ("best's policy", |facts| facts.shared.best_policy.max(LEAST_PRIOR) / 3.0),
    ("other site", |facts| (facts.shared.mover.site != Site::Lichess).into()),
    ("speed", |facts| match facts.shared.mover.speed {
        Speed::Bullet | Speed::Blitz => -1.0,
        Speed::Rapid | Speed::Classical => 1.0,
        Speed::BlitzOrRapid | Speed::Unknown => 0.0,
    }),
    ("bullet", |facts| (facts.shared.mover.speed == Speed::Bullet).into()),
    ("clocks", |facts| facts.shared.mover.clocks.is_some().into()),
    ("time in hand", |facts| {
        facts.shared.mover.clocks.map_or(0.0, |clocks| clocks.in_hand()[0].clamp(5.0, 10.0) - 7.5)
            / 2.5
    }),
    ("increment", |facts| facts.shared.mover.clocks.map_or(0.0, |own| own.increment.min(1.0))),
    ("lead on the clock", |facts| facts.shared.mover.clocks.map_or(0.0, Clocks::lead)),
    ("haste", |facts| facts.shared.haste[0]),
    ("opponent's haste", |facts| facts.shared.haste[1]),
    ("deep loss by haste", |facts| facts.loss(2) * facts.shared.haste[0]),
    ("deep utility by haste", |facts| facts.utility_loss(2) * facts.shared.haste[0]),
    ("shallow utility by haste", |facts| facts.utility_loss(0) * facts.shared.haste[0]),
    ("policy by haste", |facts| {
        (facts.policy.max(LEAST_PRIOR) / 3.0 + 1.0) * facts.shared.haste[0]
    }),
];

/// A row for each move.
pub fn blend_inputs(seen: &Observation, policy: &[f32], lookahead: &Lookahead) -> Matrix {
    let (position, looks) = (seen.features.position(), &lookahead.looks);
    let (mut best, mut deep) = ([Score::MATED; 3], Vec::new());
    for look in looks.iter().filter(|look| look.is_candidate) {
        best = [0, 1, 2].map(|stage| best[stage].max(scores(look)[stage]));
        deep.push(look.line.score);
    }
    deep.sort();
    let top_policy = policy.iter().copied().fold(f32::MIN, f32::max);
    let (mut expected_loss, mut likeliest_loss, mut best_policy) = (0.0, 0.0, LEAST_PRIOR);
    for (look, &logit) in looks.iter().zip(policy) {
        expected_loss += logit.exp() * loss(best[2], look.line.score);
        if logit == top_policy {
            likeliest_loss = loss(best[2], look.line.score);
        }
        if look.is_candidate && look.line.score == best[2] {
            best_policy = best_policy.max(logit);
        }
    }
    let shared = Shared {
        mover: seen.mover,
        haste: seen.mover.haste(),
        level: ((seen.mover.rating.unwrap_or_default() - 1600.0) / 600.0).clamp(-1.7, 1.7),
        depth: lookahead.depth as f32,
        is_opening: seen.is_opening(),
        top_policy,
        entropy: entropy(policy),
        best,
        second_best: deep.iter().rev().nth(1).copied().unwrap_or(Score::MATED),
        danger: lookahead.danger,
        expected_loss,
        likeliest_loss,
        best_policy,
    };
    let mut rows = Matrix::zeros(looks.len(), INPUTS.len());
    for (index, (look, [reply, follow_up])) in
        looks.iter().zip(line_priors(seen, looks)).enumerate()
    {
        let (mv, policy) = (seen.moves[index], policy[index]);
        let facts = Facts {
            position,
            shared: &shared,
            look,
            mv,
            policy,
            reply,
            follow_up,
            play: Play::of(position, &look.line.moves),
        };
        for (value, (_, input)) in values_mut(rows.row_mut(index)).iter_mut().zip(INPUTS) {
            *value = input(&facts);
        }
    }
    rows
}

/// For each candidate's line, the log-probabilities of its second and third moves; otherwise 0.
fn line_priors(seen: &Observation, looks: &[Look]) -> Vec<[f32; 2]> {
    let (mut places, mut later) = (Vec::new(), Vec::new());
    for (index, look) in looks.iter().enumerate().filter(|(_, look)| look.is_candidate) {
        for step in 1..look.line.moves.len().min(3) {
            places.push((index, step));
            later.push(seen.after(&look.line.moves[..step]));
        }
    }
    let mut priors = vec![[0.0; 2]; looks.len()];
    for (((index, step), later), logits) in
        places.into_iter().zip(&later).zip(POLICY.priors(&later))
    {
        let played = later.index_of(looks[index].line.moves[step]);
        priors[index][step - 1] = played.map_or(0.0, |played| logits[played].max(LEAST_PRIOR));
    }
    priors
}
