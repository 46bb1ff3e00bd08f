//! Runs searches: owns the table and the threads' data, and reports what they find.

use std::{cell::RefCell, cmp::Reverse, io, sync::atomic::Ordering::Relaxed};

use super::{
    Job, Limits, Line, MERIT_PER_CENTIPAWN, Progress, Report, Score, Scorer, Signals,
    correction::Corrections,
    helpers::{Helpers, elect},
    params::SCORER_FIRST_NODES,
    root::RootMove,
    score::TABLEBASE_WIN,
    time::Timer,
    transposition::TranspositionTable,
    worker::{Shared, ThreadData, Worker},
};
use crate::{
    chess::{board::Move, game::Game},
    engine::tablebase::{Tablebase, Verdict},
};

/// More merit than two evaluations differ by, and well short of a mate's.
const VERDICT_OFFSET: i32 = 16_000 * MERIT_PER_CENTIPAWN;

pub struct Searcher {
    table: TranspositionTable,
    corrections: Box<Corrections>,
    main: ThreadData,
    helpers: Helpers,
}

impl Searcher {
    /// A searcher with one thread, and a table small enough to count on.
    pub fn new(table_kilobytes: usize) -> Self {
        let bytes = table_kilobytes << 10;
        let layout = std::alloc::Layout::new::<u8>();
        let table = TranspositionTable::new(bytes)
            .unwrap_or_else(|_| std::alloc::handle_alloc_error(layout));
        let corrections = bytemuck::zeroed_box();
        Self { table, corrections, main: ThreadData::new(), helpers: Helpers::default() }
    }

    /// On failure the old table stays.
    pub fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.table = TranspositionTable::new(
            megabytes.checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?,
        )?;
        Ok(())
    }

    /// On failure the old count stays.
    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        self.helpers.resize(threads.saturating_sub(1))
    }

    /// Forgets all that earlier searches have learned.
    pub fn clear(&mut self) {
        self.table.clear();
        bytemuck::write_zeroes(&mut *self.corrections);
        for data in self.helpers.data.iter_mut().chain([&mut self.main]) {
            bytemuck::write_zeroes(&mut *data.history);
        }
    }

    /// Searches, calling `progress` after each iteration and about once a second.
    pub fn search(&mut self, job: &Job, progress: &mut dyn FnMut(Progress)) -> Report {
        let mut moves = root_moves(job);
        if moves.is_empty() {
            return Report::default();
        }
        self.table.begin_search();
        let mut shared = share(job, &self.table, &self.corrections);
        if moves[0].verdict.is_some() {
            // Each move's result is known, and the search is free to look for the mate.
            shared.tablebase_pieces = 0;
            shared.tablebase_hits = (moves.len() as u64).into();
        }
        let progress = RefCell::new(progress);
        let on_heartbeat = |heartbeat| progress.borrow_mut()(Progress::Heartbeat(heartbeat));
        let mut worker = Worker::new(&shared, &mut self.main);
        worker.on_heartbeat = Some(&on_heartbeat);
        let others = self.helpers.search_beside(&shared, &mut moves, |moves| {
            worker.iterative_deepening(
                moves,
                Some(&mut |worker, best| {
                    progress.borrow_mut()(Progress::Iteration(&report(worker, best)))
                }),
            );
        });
        // Only the main thread is sure to have the depth, the mate or the lines that were asked for.
        if !others.is_empty() && job.lines <= 1 && job.limits.depth.or(job.limits.mate).is_none() {
            moves[0] = elect(&moves[0], &others).clone();
        }
        report(&mut worker, &moves[..job.lines.clamp(1, moves.len())])
    }

    /// The best line, for those who read its moves. A search that ends while its score is rising
    /// has only the first, so then the last whole iteration stands.
    pub fn search_for_line(&mut self, job: &Job) -> Option<Line> {
        let mut whole: Option<Line> = None;
        let mut keep = |progress: Progress| {
            if let Progress::Iteration(report) = progress {
                whole = report.lines.first().cloned();
            }
        };
        let last = self.search(job, &mut keep).lines.into_iter().next()?;
        let is_fuller =
            |whole: &Line| whole.moves[0] == last.moves[0] && whole.moves.len() > last.moves.len();
        Some(whole.filter(is_fuller).unwrap_or(last))
    }

    /// Lends a scorer for the job's position, on this thread alone.
    pub fn with_scorer<T>(&mut self, job: &Job, work: impl FnOnce(&mut Scorer) -> T) -> T {
        self.table.begin_search();
        let shared = share(job, &self.table, &self.corrections);
        let mut worker = Worker::new(&shared, &mut self.main);
        worker.seeks_best_only = false;
        worker.first_iteration_nodes = SCORER_FIRST_NODES;
        work(&mut Scorer(worker))
    }

    /// The score of one move after a search of this depth.
    pub fn score_move(&mut self, game: &Game, mv: Move, depth: i32) -> Score {
        self.with_scorer(&Job::plain(game, &Limits::NONE, &Signals::default()), |scorer| {
            let mut score = Score(0);
            for depth in 1..=depth {
                score = scorer.score(mv, depth, score).map_or(score, |line| line.score);
            }
            score
        })
    }
}

fn share<'a>(
    job: &'a Job<'a>,
    table: &'a TranspositionTable,
    corrections: &'a Corrections,
) -> Shared<'a> {
    Shared {
        job,
        table,
        corrections,
        timer: Timer::new(job.limits, job.overhead, job.signals.began()),
        is_over: false.into(),
        depth: 0.into(),
        nodes: 0.into(),
        tablebase_hits: 0.into(),
        tablebase_pieces: job.tablebase.map_or(0, Tablebase::max_pieces),
    }
}

/// The moves to choose from, likeliest first.
fn root_moves(job: &Job) -> Vec<RootMove> {
    let position = job.game.position();
    let moves: Vec<Move> = position.legal_moves().filter(|&mv| job.limits.allows(mv)).collect();
    let ranked = job.tablebase.and_then(|tablebase| tablebase.rank(job.game, &moves));
    let mut roots = Vec::new();
    for (index, &mv) in moves.iter().enumerate() {
        let listed = job.preferences.offsets.iter().find(|(listed, _)| *listed == mv);
        let mut offset = listed.map_or(0, |&(_, offset)| offset);
        let known = ranked.as_ref().map(|ranked| ranked[index]);
        match known {
            Some(known) if job.lines == 1 && !known.is_best => continue,
            // Several lines come in the order of their results, whatever their evaluations.
            Some(known) if job.lines > 1 => {
                offset += VERDICT_OFFSET * (known.verdict as i32 - Verdict::Draw as i32)
                    + VERDICT_OFFSET / 2
                        * i32::from(known.is_best && known.verdict == Verdict::Win);
            }
            _ => {}
        }
        roots.push((offset, RootMove::new(mv, offset, known.map(|known| known.verdict))));
    }
    roots.sort_by_cached_key(|(offset, root)| Reverse((*offset, position.exchange_value(root.mv))));
    roots.into_iter().map(|(_, root)| root).collect()
}

fn report(worker: &mut Worker, best: &[RootMove]) -> Report {
    let line = |root: &RootMove| {
        let score = match root.verdict.filter(|_| Score(root.score).mate().is_none()) {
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
