//! Runs searches: owns the table and the threads' thread_data, and reports what they find.

use std::{cmp::Reverse, io, sync::atomic::Ordering::Relaxed, thread, time::Duration};

use super::{
    Job, Limits, Score, Signals,
    root::RootMove,
    score::{INFINITE, TABLEBASE_WIN},
    time::Timer,
    transposition::TranspositionTable,
    worker::{Shared, ThreadData, Worker},
};
use crate::{
    board::Move,
    game::Game,
    tablebase::{Tablebase, Verdict},
};

/// A principal variation: a move, the play that a search expects after it, and its score.
///
/// ```
/// use understudy::{Engine, Game, Limits};
///
/// let game = Game::new("kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse()?);
/// let decision = Engine::default().decide(&game, &Limits::depth(12));
/// let line = decision.line().expect("White can move");
/// assert_eq!((line.moves().len(), line.score().mate(), line.depth()), (3, Some(2), 12));
/// # Ok::<(), understudy::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) moves: Vec<Move>,
    /// Without offsets.
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

impl Line {
    /// There is at least one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// For the side that makes the first move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The half-moves that were searched.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// In order of merit. Empty only if there is no legal move.
    pub lines: Vec<Line>,
    pub deepest_ply: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// In thousandths.
    pub table_fullness: u16,
    pub tablebase_hits: u64,
}

pub(crate) struct Searcher {
    table: TranspositionTable,
    /// One for each thread, the main one first.
    thread_data: Vec<ThreadData>,
}

impl Searcher {
    /// A searcher with one thread, and a table small enough to count on.
    pub fn new(table_kilobytes: usize) -> Self {
        let bytes = table_kilobytes << 10;
        let layout = std::alloc::Layout::new::<u8>();
        let table = TranspositionTable::new(bytes)
            .unwrap_or_else(|_| std::alloc::handle_alloc_error(layout));
        Self { table, thread_data: vec![ThreadData::new()] }
    }

    /// On failure the old table stays.
    pub fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.table = TranspositionTable::new(
            megabytes.checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?,
        )?;
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.thread_data.resize_with(threads.max(1), ThreadData::new);
    }

    /// Forgets all that earlier searches have learned.
    pub fn clear(&mut self) {
        self.table.clear();
        self.thread_data.iter_mut().for_each(|data| bytemuck::write_zeroes(&mut *data.history));
    }

    /// Searches, calling `progress` after each iteration.
    pub fn search(&mut self, job: &Job, progress: &mut dyn FnMut(&Report)) -> Report {
        let (mut moves, verdict) = root_moves(job);
        if moves.is_empty() {
            return Report::default();
        }
        self.table.begin_search();
        let mut shared = share(job, &self.table);
        if verdict.is_some() {
            // Every move left keeps the result, and the search is free to look for the mate.
            shared.tablebase_pieces = 0;
            shared.tablebase_hits = (moves.len() as u64).into();
        }
        let (shared, (main, helpers)) = (&shared, self.thread_data.split_at_mut(1));
        let mut worker = Worker::new(shared, &mut main[0]);
        thread::scope(|scope| {
            for data in helpers {
                let mut moves = moves.clone();
                let help = move || {
                    let mut helper = Worker::new(shared, data);
                    helper.iterative_deepening(&mut moves, None);
                    helper.publish_nodes();
                };
                // If the system has no more threads to give, the search goes on with fewer.
                if shared.timer.is_up() && !job.signals.is_pondering()
                    || thread::Builder::new().spawn_scoped(scope, help).is_err()
                {
                    break;
                }
            }
            worker.iterative_deepening(
                &mut moves,
                Some(&mut |worker, best| progress(&report(worker, best, verdict))),
            );
            shared.is_over.store(true, Relaxed);
        });
        report(&mut worker, &moves[..job.lines.clamp(1, moves.len())], verdict)
    }

    /// The score of each move after a search of this depth; at depth 1, what a glance at the
    /// captures that follow it shows.
    pub fn score_moves(&mut self, game: &Game, moves: &[Move], depth: i32) -> Vec<Score> {
        let (limits, signals) = (Limits::NONE, Signals::default());
        let job = Job { lines: moves.len(), ..Job::plain(game, &limits, &signals) };
        self.table.begin_search();
        let shared = share(&job, &self.table);
        let mut worker = Worker::new(&shared, &mut self.thread_data[0]);
        worker.root_depth = depth;
        let score = |&mv: &Move| {
            let undo = worker.make(mv);
            let deeper = |_, depth| -worker.search::<true>(depth, -INFINITE, INFINITE, false);
            let score = (0..depth).fold(0, deeper);
            worker.unmake(mv, undo);
            Score(score)
        };
        moves.iter().map(score).collect()
    }
}

fn share<'a>(job: &'a Job<'a>, table: &'a TranspositionTable) -> Shared<'a> {
    Shared {
        job,
        table,
        timer: Timer::new(job.limits, job.overhead, job.signals.began()),
        is_over: false.into(),
        depth: 0.into(),
        nodes: 0.into(),
        tablebase_hits: 0.into(),
        tablebase_pieces: job.tablebase.map_or(0, Tablebase::max_pieces),
    }
}

/// The moves to choose from, likeliest first, and the result if the tablebase knows it.
fn root_moves(job: &Job) -> (Vec<RootMove>, Option<Verdict>) {
    let position = job.game.position();
    let is_allowed = |mv: &Move| job.limits.moves.is_empty() || job.limits.moves.contains(mv);
    let mut moves: Vec<Move> = position.legal_moves().filter(is_allowed).collect();
    let verdict = job
        .tablebase
        .filter(|_| job.lines == 1)
        .and_then(|tablebase| tablebase.keep_best(job.game, &mut moves));
    let offset = |mv| {
        job.preferences
            .offsets
            .iter()
            .find(|(listed, _)| *listed == mv)
            .map_or(0, |&(_, offset)| offset)
    };
    moves.sort_by_cached_key(|&mv| Reverse((offset(mv), position.exchange_value(mv))));
    (moves.into_iter().map(|mv| RootMove::new(mv, offset(mv))).collect(), verdict)
}

fn report(worker: &mut Worker, best: &[RootMove], verdict: Option<Verdict>) -> Report {
    let line = |root: &RootMove| {
        let score = match verdict.filter(|_| Score(root.score).mate().is_none()) {
            Some(Verdict::Win) => TABLEBASE_WIN,
            Some(Verdict::Draw) => 0,
            Some(Verdict::Loss) => -TABLEBASE_WIN,
            None => root.score,
        };
        Line { moves: root.pv.to_vec(), score: Score(score), depth: root.depth as u32 }
    };
    Report {
        lines: best.iter().map(line).collect(),
        deepest_ply: worker.deepest_ply.max(best[0].pv.len()),
        nodes: worker.publish_nodes(),
        elapsed: worker.shared.timer.elapsed(),
        table_fullness: worker.shared.table.fullness(),
        tablebase_hits: worker.shared.tablebase_hits.load(Relaxed),
    }
}
