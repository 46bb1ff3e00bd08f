//! The threads that search beside the main one, and their vote on the move.

use std::{io, panic::AssertUnwindSafe, sync::atomic::Ordering::Relaxed};

use memmap2::MmapMut;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{
    params::VOTE_BASE,
    root::RootMove,
    score::is_proven,
    worker::{Shared, ThreadData, Worker},
};

/// They sleep between searches.
#[derive(Default)]
pub(super) struct Helpers {
    /// It holds no state of a search, so `Engine` stays safe to unwind through.
    pool: Option<AssertUnwindSafe<ThreadPool>>,
    pub data: Vec<ThreadData>,
}

impl Helpers {
    /// On failure the old count stays.
    pub fn resize(&mut self, count: usize) -> io::Result<()> {
        if count == self.data.len() {
            return Ok(());
        }
        let mut pool = None;
        if count > 0 {
            // An ordinary allocation aborts when it fails, so a map tries for the room first.
            MmapMut::map_anon(count * ThreadData::BYTES)?;
            let threads = ThreadPoolBuilder::new().num_threads(count).build();
            pool = Some(AssertUnwindSafe(threads.map_err(io::Error::other)?));
        }
        self.pool = pool;
        self.data.resize_with(count, ThreadData::new);
        Ok(())
    }

    /// Searches these moves for as long as `lead` runs, and returns each helper's best.
    pub fn search_beside(
        &mut self,
        shared: &Shared,
        moves: &mut [RootMove],
        lead: impl FnOnce(&mut [RootMove]),
    ) -> Vec<RootMove> {
        let Some(pool) = &self.pool else {
            lead(moves);
            return Vec::new();
        };
        let mut copies = vec![moves.to_vec(); self.data.len()];
        pool.in_place_scope(|scope| {
            for (data, moves) in self.data.iter_mut().zip(&mut copies) {
                if shared.timer.is_up() && !shared.job.signals.is_pondering() {
                    break;
                }
                scope.spawn(move |_| {
                    if !shared.is_over.load(Relaxed) {
                        let mut helper = Worker::new(shared, data);
                        helper.iterative_deepening(moves, None);
                        helper.publish_nodes();
                    }
                });
            }
            lead(moves);
            shared.is_over.store(true, Relaxed);
        });
        let bests = copies.into_iter().map(|mut moves| moves.swap_remove(0));
        bests.filter(|best| best.depth > 0).collect()
    }
}

/// Each thread votes for its move, with more weight the deeper it searched and the higher it
/// scored. A proof needs no vote. The main thread wins a tie.
pub(super) fn elect<'a>(main: &'a RootMove, helpers: &'a [RootMove]) -> &'a RootMove {
    let voters = || [main].into_iter().chain(helpers);
    let least = voters().map(|voter| i64::from(voter.merit)).min().unwrap_or(0);
    let weight =
        |voter: &RootMove| (i64::from(voter.merit) - least + VOTE_BASE) * i64::from(voter.depth);
    let standing = |candidate: &RootMove| {
        let proof = if is_proven(candidate.score) { candidate.score } else { 0 };
        let votes: i64 = voters().filter(|voter| voter.mv == candidate.mv).map(weight).sum();
        (proof, votes)
    };
    let mut elected = main;
    for candidate in helpers {
        // Having yet to see that a position is lost is no merit.
        let is_blind = main.score < 0 && is_proven(main.score) && candidate.depth <= main.depth;
        if !is_blind && standing(candidate) > standing(elected) {
            elected = candidate;
        }
    }
    elected
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        chess::board::Position,
        engine::search::{preferences::merit, score::MATE},
    };

    /// Each ballot is a move's number, a score and a depth. Returns the winner's place.
    fn winner(ballots: &[(usize, i32, i32)]) -> usize {
        let moves: Vec<_> = Position::default().legal_moves().collect();
        let mut voters = Vec::new();
        for &(number, score, depth) in ballots {
            let mut voter = RootMove::new(moves[number], 0, None);
            (voter.merit, voter.score, voter.depth) = (merit(score, 0), score, depth);
            voters.push(voter);
        }
        let elected = elect(&voters[0], &voters[1..]);
        voters.iter().position(|voter| std::ptr::eq(voter, elected)).unwrap()
    }

    #[test]
    fn depth_score_and_numbers_win_votes() {
        assert_eq!(winner(&[(0, 20, 12), (1, 20, 12)]), 0);
        assert_eq!(winner(&[(0, 20, 12), (0, 25, 13)]), 0);
        assert_eq!(winner(&[(0, 20, 12), (1, 20, 13)]), 1);
        assert_eq!(winner(&[(0, 20, 12), (1, 40, 12)]), 1);
        assert_eq!(winner(&[(0, 22, 13), (1, 20, 12), (1, 20, 12)]), 1);
    }

    #[test]
    fn the_shortest_mate_outvotes_all() {
        assert_eq!(winner(&[(0, MATE - 9, 20), (0, MATE - 9, 20), (1, MATE - 5, 9)]), 2);
        assert_eq!(winner(&[(0, 8 - MATE, 14), (1, -500, 12)]), 0);
    }
}
