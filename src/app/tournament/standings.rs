//! Who has scored what against whom.

use super::Tie;

pub struct Standings {
    /// By player, then by opponent.
    wins: Vec<Vec<usize>>,
    draws: Vec<Vec<usize>>,
    /// The matches of a knockout, in order.
    pub ties: Vec<Tie>,
}

impl Standings {
    pub(super) fn new(players: usize) -> Self {
        let zeros = vec![vec![0; players]; players];
        Self { wins: zeros.clone(), draws: zeros, ties: Vec::new() }
    }

    pub(super) fn add_win(&mut self, winner: usize, loser: usize) {
        self.wins[winner][loser] += 1;
    }

    pub(super) fn add_draw(&mut self, first: usize, second: usize) {
        self.draws[first][second] += 1;
        self.draws[second][first] += 1;
    }

    pub fn players(&self) -> std::ops::Range<usize> {
        0..self.wins.len()
    }

    pub fn points(&self, player: usize, opponent: usize) -> f64 {
        self.wins[player][opponent] as f64 + self.draws[player][opponent] as f64 / 2.0
    }

    pub fn games(&self, player: usize, opponent: usize) -> usize {
        self.wins[player][opponent] + self.draws[player][opponent] + self.wins[opponent][player]
    }

    /// Wins, draws and losses.
    pub fn results(&self, player: usize) -> [usize; 3] {
        [
            self.wins[player].iter().sum(),
            self.draws[player].iter().sum(),
            self.wins.iter().map(|row| row[player]).sum(),
        ]
    }

    pub fn total(&self, player: usize) -> f64 {
        self.players().map(|opponent| self.points(player, opponent)).sum()
    }

    pub fn games_played(&self) -> usize {
        self.players().flat_map(|player| self.results(player)).sum::<usize>() / 2
    }

    /// The players by the round that they went out in, if any, then by points, then by the
    /// points of those that they scored against.
    pub fn ranking(&self) -> Vec<usize> {
        let merit = |player: usize| {
            let last_round = self
                .ties
                .iter()
                .find(|tie| tie.players[1] == player)
                .map_or(usize::MAX, |tie| tie.round);
            let quality: f64 =
                self.players().map(|other| self.points(player, other) * self.total(other)).sum();
            std::cmp::Reverse((
                last_round,
                (2.0 * self.total(player)) as u64,
                (4.0 * quality) as u64,
            ))
        };
        let mut ranking: Vec<usize> = self.players().collect();
        ranking.sort_by_cached_key(|&player| merit(player));
        ranking
    }
}
