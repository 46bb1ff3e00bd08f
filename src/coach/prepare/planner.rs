//! Grows the tree of a plan where the opponent is likely to go, and picks the moves worth learning.
//!
//! A position's value is the player's winning chance there, plus what the opponent can be expected
//! to give away while the plan lasts, less the player's own slip where it ends.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    Opponent, Plan,
    node::{Choice, Node, Reply, game_of, key},
    tools::Pool,
};
use crate::{chess::game::Game, engine::parallel::for_each_in_order};

/// The descents that grow the tree. The first so many also try the moves that seem worse.
const DESCENTS: usize = 416;
const EXPLORING: usize = 220;
/// In points of winning chance: how much worse a move may seem and still be tried.
const CURIOSITY: f32 = 2.0;
/// Where their games are many, their moves can be foretold and a plan lasts longer. Each doubling
/// makes a move this much more worth trying.
const FORESIGHT: f32 = 0.5;
/// Positions that are searched side by side, whatever the number of cores.
const BATCH: usize = 8;
const BATCHES_A_STEP: usize = 4;
/// A move that is visited this often is checked, before more is built on it.
const TRUSTED_VISITS: u32 = 16;
/// The player's moves in a plan.
const DECISIONS: usize = 56;
const MAX_PLIES: usize = 24;
/// With this winning chance, the player needs no plan.
const WON: f32 = 88.0;
/// Where a position has not been looked at: the player's slip, and the share of a gift that is missed.
const USUAL_SLIP: f32 = 2.0;
const MISSED_GIFT: f32 = 0.3;
/// A reply that gives away this much is looked at twice as often as its share.
const TEMPTING_GIFT: f32 = 6.0;

/// A plan in the making.
#[derive(Clone, Deserialize, Serialize)]
pub struct Planner {
    /// The player's.
    rating: u32,
    /// The root is the first.
    nodes: Vec<Node>,
    /// Of the nodes but the root, by their keys.
    places: HashMap<u64, usize>,
    descents: usize,
    /// Of the moves that the plan has at present.
    checked: usize,
    #[serde(skip)]
    pool: Pool,
}

/// A move of the plan.
pub(super) struct Decision<'a> {
    /// It ends with the move.
    pub game: Game,
    pub node: &'a Node,
    pub choice: &'a Choice,
    /// The decision before it, and the share of the reply that leads from there to here.
    pub parent: Option<usize>,
    pub odds: f32,
    /// The share of games that come here.
    pub reach: f32,
    /// That share, times what knowing the move gains.
    pub worth: f32,
    /// Of the node, and of the choice in it.
    place: (usize, usize),
}

fn highest(values: impl Iterator<Item = f32>) -> Option<usize> {
    values.enumerate().max_by(|left, right| left.1.total_cmp(&right.1)).map(|(place, _)| place)
}

impl Planner {
    /// For a player of this rating.
    pub fn new(rating: u32) -> Self {
        Self {
            rating,
            nodes: Vec::new(),
            places: HashMap::new(),
            descents: 0,
            checked: 0,
            pool: Pool::default(),
        }
    }

    /// Works for about a second on all cores, always against the same opponent. The last step
    /// gives the plan.
    pub fn step(&mut self, opponent: &Opponent) -> Option<Plan> {
        if self.nodes.is_empty() {
            self.nodes.push(self.pool.lend(|tools| Node::root(opponent, tools)));
        }
        let mut unchecked = Vec::new();
        if self.descents < DESCENTS {
            (0..BATCHES_A_STEP).for_each(|_| self.grow(opponent));
            for (place, node) in self.nodes.iter().enumerate() {
                let is_due =
                    |choice: &Choice| !choice.is_checked && choice.visits >= TRUSTED_VISITS;
                unchecked
                    .extend(node.choices.iter().position(is_due).map(|choice| (place, choice)));
            }
        } else {
            let decisions = self.decisions();
            let doubtful = decisions.iter().filter(|decision| !decision.choice.is_checked);
            unchecked.extend(doubtful.map(|decision| decision.place));
            if unchecked.is_empty() {
                return Some(Plan::of(&decisions, opponent));
            }
            self.checked = self.checked.max(decisions.len() - unchecked.len());
        }
        unchecked.truncate(BATCH);
        self.check(&unchecked, opponent);
        None
    }

    /// The stage of the work, how much of it is done, and how much there is.
    pub fn progress(&self) -> (&'static str, usize, usize) {
        match self.descents {
            ..DESCENTS => ("Looking for lines", self.descents, DESCENTS),
            _ => ("Checking the lines", self.checked, DECISIONS),
        }
    }

    fn grow(&mut self, opponent: &Opponent) {
        let mut games: Vec<Game> = Vec::new();
        for _ in 0..BATCH {
            let is_new = |game: &Game| {
                games.iter().all(|known| key(known.position()) != key(game.position()))
            };
            let found = self.descend().filter(is_new);
            games.extend(found);
        }
        let (rating, nodes, places) = (self.rating, &mut self.nodes, &mut self.places);
        for_each_in_order(
            games.iter(),
            || (),
            |(), game| {
                (
                    key(game.position()),
                    self.pool.lend(|tools| Node::new(game, rating, opponent, tools)),
                )
            },
            |(key, node)| {
                places.insert(key, nodes.len());
                nodes.push(node);
            },
        );
        self.revalue();
    }

    /// The game of the position that most deserves a look, unless the way there ends first.
    fn descend(&mut self) -> Option<Game> {
        let curiosity = if self.descents < EXPLORING { CURIOSITY } else { 0.0 };
        self.descents += 1;
        let mut place = 0;
        loop {
            let Node { route, best, choices, .. } = &mut self.nodes[place];
            let visits = choices.iter().map(|choice| choice.visits).sum::<u32>() as f32;
            let hope = |choice: &Choice| {
                let doubt = ((visits + 2.0).ln() / (choice.visits + 1) as f32).sqrt();
                choice.value + curiosity * doubt + FORESIGHT * ((choice.games + 1) as f32).log2()
            };
            let chosen = highest(choices.iter().map(hope))?;
            let choice = &mut choices[chosen];
            choice.visits += 1;
            if route.len() + 2 >= MAX_PLIES || *best >= WON {
                return None;
            }
            let need = |reply: &Reply| {
                reply.share * (1.0 + reply.gift / TEMPTING_GIFT) / (reply.visits + 1) as f32
            };
            let neediest = highest(choice.replies.iter().map(need))?;
            let reply = &mut choice.replies[neediest];
            reply.visits += 1;
            match self.places.get(&reply.next) {
                Some(&next) => place = next,
                None => return Some(game_of(route, &[choice.mv, reply.mv])),
            }
        }
    }

    fn check(&mut self, choices: &[(usize, usize)], opponent: &Opponent) {
        let copies =
            choices.iter().map(|&(place, choice)| (place, self.nodes[place].clone(), choice));
        for_each_in_order(
            Vec::from_iter(copies).into_iter(),
            || (),
            |(), (place, mut node, choice)| {
                self.pool.lend(|tools| node.check(choice, opponent, tools));
                (place, node)
            },
            |(place, node)| self.nodes[place] = node,
        );
        self.revalue();
    }

    /// The deepest positions first.
    fn revalue(&mut self) {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.sort_by_key(|&place| (self.nodes[place].route.len(), place));
        let mut values = vec![0.0; order.len()];
        for place in order.into_iter().rev() {
            let node = &mut self.nodes[place];
            for choice in &mut node.choices {
                let unseen = node.best - choice.loss - USUAL_SLIP;
                choice.value = unseen + (1.0 - MISSED_GIFT) * choice.rare_gifts + choice.discomfort;
                for reply in &choice.replies {
                    let gain = match self.places.get(&reply.next) {
                        Some(&next) => values[next] - unseen,
                        None => (1.0 - MISSED_GIFT) * reply.gift,
                    };
                    choice.value += reply.share * gain;
                }
            }
            values[place] = node.choices.iter().map(|choice| choice.value).fold(0.0, f32::max);
        }
    }

    /// The moves that are most worth learning. Each comes after the one that leads to it.
    fn decisions(&self) -> Vec<Decision<'_>> {
        let (mut decisions, mut decided) = (Vec::<Decision>::new(), HashSet::new());
        let mut frontier = self.sequels(&Game::default(), &self.nodes[0].choices[0], 1.0, None);
        while decisions.len() < DECISIONS
            && let Some(place) = highest(frontier.iter().map(|decision| decision.worth))
        {
            let decision = frontier.swap_remove(place);
            let positions = decision.game.positions();
            if decided.insert(positions[positions.len() - 2].hash()) {
                let Decision { game, choice, reach, .. } = &decision;
                frontier.extend(self.sequels(game, choice, *reach, Some(decisions.len())));
                decisions.push(decision);
            }
        }
        decisions
    }

    /// The best answer to each reply that has been looked at. A move that is checked comes first.
    fn sequels(
        &self,
        game: &Game,
        choice: &Choice,
        reach: f32,
        parent: Option<usize>,
    ) -> Vec<Decision<'_>> {
        let route = Vec::from_iter(game.moves().iter().map(|mv| mv.bits()));
        let sequel = |reply: &Reply| {
            let place = *self.places.get(&reply.next)?;
            let node = &self.nodes[place];
            let rank = |one: &Choice| one.value + if one.is_checked { 100.0 } else { 0.0 };
            let chosen = highest(node.choices.iter().map(rank))?;
            let (choice, reach) = (&node.choices[chosen], reach * reply.share);
            Some(Decision {
                game: game_of(&route, &[reply.mv, choice.mv]),
                node,
                choice,
                parent,
                odds: reply.share,
                reach,
                worth: reach * (choice.value - (node.best - node.slip)).max(1.0),
                place: (place, chosen),
            })
        };
        choice.replies.iter().filter_map(sequel).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Planner {
        /// One that has explored for one step, and has time for one more.
        pub(in crate::coach) fn brief(rating: u32, opponent: &Opponent) -> Self {
            let mut planner = Self::new(rating);
            planner.step(opponent);
            Self { descents: DESCENTS - BATCHES_A_STEP * BATCH, ..planner }
        }
    }
}
