//! Trains the move model.

use std::{collections::HashSet, path::PathBuf, time::Instant};

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Outcome,
    optimiser::{Adam, flat, scheduled},
    rated::{Priced, for_each_rated_game},
};
use crate::{
    board::{Move, Position},
    files,
    human::{
        Mover,
        policy::{FIRST, Impression, PLAN, Policy, SECOND, STORED_ONE, View, add, dot, normalise},
    },
    tactics::{PositionFeatures, RecentMove},
};

const BATCH: usize = 768;
/// Moves made with fewer seconds left are not what the player would choose.
const TIME_TROUBLE: f64 = 15.0;
/// A move with a smaller gradient is learned from only now and then, and counts for more.
const SMALL_GRADIENT: f32 = 0.03;
const REPORTS: usize = 20;

/// Trains the move model on rated games.
#[derive(clap::Args)]
pub(super) struct Train {
    /// PGN files with ratings and a RatingPool tag; games without that tag count as masters'
    #[arg(required = true)]
    pub games: Vec<PathBuf>,
    /// Priced positions, as JSON Lines. They are held out, for progress reports and calibration
    #[arg(long)]
    pub positions: PathBuf,
    #[arg(long)]
    pub output: PathBuf,
    /// How many times to see each online move
    #[arg(long, default_value_t = 4.0)]
    pub online_passes: f32,
    /// How many times to see each move played over the board
    #[arg(long, default_value_t = 1.5)]
    pub board_passes: f32,
}

/// A game's index and a ply.
type Lesson = (u32, u16);

struct RatedGame {
    moves: Vec<Move>,
    movers: [Option<Mover>; 2],
}

struct Trainer {
    weights: Box<Policy>,
    gradient: Box<Policy>,
    /// `first_to_second` turned round, for the backward pass.
    second_to_first: [[f32; FIRST]; SECOND],
    impressions: Vec<Impression>,
    rng: Xoshiro256PlusPlus,
}

impl Trainer {
    fn new() -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut weights: Box<Policy> = bytemuck::zeroed_box();
        let mut scatter =
            |weights: &mut [f32], width: f32| weights.fill_with(|| rng.random_range(-width..width));
        scatter(flat(&mut weights.board), 0.06);
        scatter(flat(&mut weights.placements), 0.02);
        scatter(flat(&mut weights.plan_to_first), 0.05);
        scatter(flat(&mut weights.features), 0.06);
        scatter(flat(&mut weights.first_to_second), 0.2);
        scatter(&mut weights.output, 0.4);
        weights.second_bias.fill(0.1);
        Self {
            weights,
            gradient: bytemuck::zeroed_box(),
            second_to_first: [[0.0; FIRST]; SECOND],
            impressions: Vec::new(),
            rng,
        }
    }

    fn learn(&mut self, game: &RatedGame, ply: usize) {
        let Some(mover) = game.movers[ply % 2] else { return };
        let (mut position, mut recent) = (START.clone(), [None; 3]);
        for &mv in &game.moves[..ply] {
            recent = [Some(RecentMove::new(&position, mv)), recent[0], recent[1]];
            position.make(mv);
        }
        let (features, moves) =
            (PositionFeatures::new(&position, recent), position.legal_move_list());
        let view = self.weights.view(&features, mover);
        self.impressions.clear();
        self.impressions
            .extend(moves.iter().map(|&mv| self.weights.impression(&features, &view, mv)));
        let mut logits: Vec<f32> =
            self.impressions.iter().map(|impression| impression.logit).collect();
        normalise(&mut logits);

        let (mut plan_slope, mut first_slope) = ([0.0; PLAN], [0.0; FIRST]);
        for (index, logit) in logits.iter().enumerate() {
            let slope = logit.exp() - f32::from(moves[index] == game.moves[ply]);
            if slope.abs() > SMALL_GRADIENT * self.rng.random::<f32>() {
                let slope = slope.signum() * slope.abs().max(SMALL_GRADIENT);
                add(&mut first_slope, &self.learn_move(index, &view, slope, &mut plan_slope), 1.0);
            }
        }
        self.learn_view(&view, mover, plan_slope, &first_slope);
    }

    /// Returns the slope at the first layer.
    fn learn_move(
        &mut self,
        index: usize,
        view: &View,
        slope: f32,
        plan_slope: &mut [f32; PLAN],
    ) -> [f32; FIRST] {
        let (impression, weights, gradient) =
            (&self.impressions[index], &self.weights, &mut self.gradient);
        for row in impression.placements {
            add(&mut gradient.placements[row], &view.plan, slope);
            add(plan_slope, &weights.placements[row], slope);
        }
        add(&mut gradient.output, &impression.second, slope);
        let second_slope =
            through_active(weights.output.map(|weight| slope * weight), &impression.second);
        add(&mut gradient.second_bias, &second_slope, 1.0);
        for &unit in &active_units(&impression.first) {
            add(&mut gradient.first_to_second[unit], &second_slope, impression.first[unit]);
        }
        let mut first_slope = [0.0; FIRST];
        self.second_to_first
            .iter()
            .zip(second_slope)
            .for_each(|(row, slope)| add(&mut first_slope, row, slope));
        let first_slope = through_active(first_slope, &impression.first);
        impression
            .features
            .on
            .iter()
            .for_each(|&row| add(&mut gradient.features[usize::from(row)], &first_slope, 1.0));
        first_slope
    }

    fn learn_view(
        &mut self,
        view: &View,
        mover: Mover,
        mut plan_slope: [f32; PLAN],
        first_slope: &[f32; FIRST],
    ) {
        let gradient = &mut self.gradient;
        for &unit in &active_units(&view.plan) {
            add(&mut gradient.plan_to_first[unit], first_slope, view.plan[unit]);
            plan_slope[unit] += dot(&self.weights.plan_to_first[unit], first_slope);
        }
        let plan_slope = through_active(plan_slope, &view.plan);
        view.board
            .on
            .iter()
            .for_each(|&row| add(&mut gradient.board[usize::from(row)], &plan_slope, 1.0));
        view.mood
            .on
            .iter()
            .for_each(|&row| add(&mut gradient.features[usize::from(row)], first_slope, 1.0));
        for (row, amount) in mover.inputs() {
            add(&mut gradient.board[row], &plan_slope, amount);
            add(&mut gradient.features[row], first_slope, amount);
        }
    }

    fn step(&mut self, adam: &mut Adam, rate: f32) {
        adam.step(flat(&mut *self.weights), flat(&mut *self.gradient), rate);
        self.second_to_first = std::array::from_fn(|second| {
            self.weights.first_to_second.each_ref().map(|row| row[second])
        });
    }

    /// The mean surprise at the moves played, and the share of them that were the likeliest.
    fn test(&self, positions: &[Priced]) -> (f32, f32) {
        let (mut surprise, mut hits) = (0.0, 0.0);
        for priced in positions {
            let moves = priced.game.position().legal_move_list();
            let logits = self.weights.naturalness(
                &PositionFeatures::of(&priced.game),
                Mover::rated(priced.band),
                &moves,
            );
            let played = logits[moves.iter().position(|&mv| mv == priced.played).unwrap_or(0)];
            surprise -= played;
            hits += f32::from(logits.iter().all(|&logit| logit <= played));
        }
        (surprise / positions.len() as f32, hits / positions.len() as f32)
    }
}

static START: std::sync::LazyLock<Position> = std::sync::LazyLock::new(Position::default);

/// Listed without branches, which could not be predicted.
fn active_units<const N: usize>(units: &[f32; N]) -> ArrayVec<usize, N> {
    let (mut active, mut count) = (ArrayVec::from([0; N]), 0);
    for (index, &unit) in units.iter().enumerate() {
        active[count] = index;
        count += usize::from(unit > 0.0);
    }
    active.truncate(count);
    active
}

fn through_active<const N: usize>(slopes: [f32; N], units: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|unit| if units[unit] > 0.0 { slopes[unit] } else { 0.0 })
}

impl Train {
    pub fn run(&self) -> Outcome {
        let positions = Priced::read_all(&self.positions)?;
        let mut trainer = Trainer::new();
        let (games, mut lessons) = self.lessons(&positions, &mut trainer.rng)?;
        lessons.shuffle(&mut trainer.rng);
        // Online games are what the model must imitate, so they lean towards the end.
        let is_online = |game: u32| {
            games[game as usize].movers.iter().flatten().any(|mover| mover.slowness == 0.0)
        };
        lessons.sort_by_cached_key(|&(game, _)| {
            (trainer.rng.random::<f32>().powf(if is_online(game) { 0.8 } else { 1.1 }) * 1e9) as u32
        });
        eprintln!("{} moves", lessons.len());

        let mut adam = Adam::new(size_of::<Policy>() / 4, 0.04);
        let (began, batches) = (Instant::now(), lessons.len().div_ceil(BATCH));
        for (index, batch) in lessons.chunks(BATCH).enumerate() {
            batch.iter().for_each(|&(game, ply)| trainer.learn(&games[game as usize], ply.into()));
            trainer.step(&mut adam, scheduled(0.003, index as f32 / batches as f32));
            if (batches - 1 - index) % batches.div_ceil(REPORTS) == 0 {
                let (surprise, hits) = trainer.test(&positions);
                eprintln!(
                    "{}%: held-out loss {surprise:.4}, match {:.1}%, {:.0?}",
                    100 * (index + 1) / batches,
                    100.0 * hits,
                    began.elapsed()
                );
                let stored = flat(&mut *trainer.weights)
                    .iter()
                    .flat_map(|weight| ((weight * STORED_ONE).round() as i16).to_le_bytes());
                files::replace(&self.output, &stored.collect::<Vec<u8>>())?;
            }
        }
        Ok(())
    }

    /// The games, and a lesson for each time that a move is to be learned.
    fn lessons(
        &self,
        held_out: &[Priced],
        rng: &mut impl RngExt,
    ) -> Outcome<(Vec<RatedGame>, Vec<Lesson>)> {
        let held_out: HashSet<&[Move]> =
            held_out.iter().map(|priced| priced.game.moves()).collect();
        let (mut games, mut lessons) = (Vec::new(), Vec::new());
        for_each_rated_game(&self.games, |record, movers| {
            let moves: Vec<Move> = record.line.moves.iter().map(|node| node.mv).collect();
            for (ply, node) in record.line.moves.iter().enumerate() {
                let Some(mover) = movers[ply % 2] else { continue };
                if node.clock().is_none_or(|left| left > TIME_TROUBLE)
                    && !held_out.contains(&moves[..ply])
                {
                    let passes =
                        if mover.slowness == 0.0 { self.online_passes } else { self.board_passes };
                    let times = (passes + rng.random::<f32>()) as usize;
                    lessons.extend(std::iter::repeat_n((games.len() as u32, ply as u16), times));
                }
            }
            games.push(RatedGame { moves, movers });
        })?;
        Ok((games, lessons))
    }
}
