//! One thread's state during a search: the line that it is on, and when to give up.

use std::{
    sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use arrayvec::ArrayVec;

use super::{
    Heartbeat, Job, Stop,
    correction::Corrections,
    history::{Context, History, PieceTo, PreviousMoves},
    score::{MAX_PLY, NO_SCORE},
    time::Timer,
    transposition::{TableEntry, TranspositionTable},
};
use crate::{
    chess::board::{Color, Move, Position, SquareSet, Threats, Undo},
    engine::eval::{Bias, Evaluator},
};

const HEARTBEAT: Duration = Duration::from_secs(1);
const NODES_PER_POLL: u64 = 256;
/// Frames before the root's, so that looking back needs no test.
const PADDING: usize = 6;
/// A power of two, so that no index needs a check.
const FRAMES: usize = (PADDING + MAX_PLY + 2).next_power_of_two();

pub(super) type Pv = ArrayVec<Move, MAX_PLY>;

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub job: &'a Job<'a>,
    pub table: &'a TranspositionTable,
    pub corrections: &'a Corrections,
    pub timer: Timer,
    pub is_over: AtomicBool,
    /// Of the main thread's iteration.
    pub depth: AtomicI32,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    /// Positions with more pieces are not looked up.
    pub tablebase_pieces: usize,
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadData {
    pub history: Box<History>,
    evaluator: Evaluator,
    pvs: Vec<Pv>,
    hashes: Vec<u64>,
}

impl ThreadData {
    /// More than a thread takes, with its stack.
    pub const BYTES: usize = size_of::<History>() + (3 << 20);

    pub fn new() -> Self {
        Self {
            history: bytemuck::zeroed_box(),
            evaluator: Evaluator::new(MAX_PLY),
            pvs: vec![Pv::new(); MAX_PLY + 1],
            hashes: Vec::new(),
        }
    }
}

/// What is known about one ply of the current line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub eval: i32,
    /// Known once the moves are being searched.
    pub threats: Threats,
    pub occupied: SquareSet,
    pub was_pv: bool,
    /// Whether the table has no result for it, and so is unlikely to know the positions after it.
    pub is_new: bool,
    /// The move being searched.
    pub mv: Move,
    pub piece_to: PieceTo,
    pub is_quiet: bool,
    /// Its place in the order, from 1; 0 outside the loop over the moves.
    pub number: u8,
    /// By how much that move's search was reduced.
    pub reduction: i32,
    pub killer: Move,
    pub cutoffs: u32,
}

pub(super) struct NullUndo {
    position: Undo,
    after_null: usize,
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub position: Position,
    pub history: &'a mut History,
    pub evaluator: &'a mut Evaluator,
    pvs: &'a mut [Pv],
    /// Of the positions before the current one, in the game and then in the line.
    pub hashes: &'a mut Vec<u64>,
    frames: [Frame; FRAMES],
    pub ply: usize,
    pub root_depth: i32,
    pub deepest_ply: usize,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// Once set, scores mean nothing and the search unwinds.
    pub is_aborted: bool,
    /// The side that has a bias, if one has.
    pub biased: Option<Color>,
    pub seeks_best_only: bool,
    /// The index in `hashes` of the position after the last null move. Nothing repeats across one.
    pub after_null: usize,
    /// No side passes before this ply, while the result of a pass is being verified.
    pub first_null_ply: usize,
    /// Only the main thread has a listener.
    pub on_heartbeat: Option<&'a dyn Fn(Heartbeat)>,
    pub heartbeat: Heartbeat,
    /// Until this many nodes the first iteration goes on past any limit, to give a move a score.
    pub first_iteration_nodes: u64,
    /// Keeps the table entries of a biased search apart from all others.
    salt: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData) -> Self {
        let ThreadData { history, evaluator, pvs, hashes } = data;
        let (game, bias) = (shared.job.game, shared.job.preferences.bias);
        let position = game.position().clone();
        evaluator.reset(&position);
        hashes.clear();
        hashes.extend(game.repeatable_positions().iter().map(Position::hash));
        hashes.pop();
        hashes.reserve(MAX_PLY);
        let biased = (bias != Bias::NONE).then_some(position.turn());
        let frame = Frame {
            eval: NO_SCORE,
            threats: Threats::default(),
            occupied: SquareSet::EMPTY,
            was_pv: false,
            is_new: false,
            mv: Move::NONE,
            piece_to: PieceTo::NONE,
            is_quiet: false,
            number: 0,
            reduction: 0,
            killer: Move::NONE,
            cutoffs: 0,
        };
        Self {
            shared,
            position,
            history,
            evaluator,
            pvs,
            hashes,
            frames: [frame; _],
            ply: 0,
            root_depth: 0,
            deepest_ply: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            is_aborted: false,
            biased,
            after_null: 0,
            first_null_ply: 0,
            on_heartbeat: None,
            heartbeat: Heartbeat::default(),
            first_iteration_nodes: u64::MAX,
            seeks_best_only: shared.job.lines == 1 && shared.job.limits.moves.is_empty(),
            salt: biased.map_or(0, |side| bias.fingerprint(side)),
        }
    }

    /// The frame this many plies after the current one.
    #[inline(always)]
    pub fn frame(&mut self, offset: isize) -> &mut Frame {
        &mut self.frames[(PADDING + self.ply).wrapping_add_signed(offset) % FRAMES]
    }

    /// The moves that led to the position `back` plies ago.
    #[inline(always)]
    pub fn previous_moves(&self, back: usize) -> PreviousMoves {
        [1, 2, 4].map(|ago| self.earlier(back + ago).piece_to)
    }

    /// The frame this many plies before the current one.
    #[inline(always)]
    pub fn earlier(&self, back: usize) -> &Frame {
        &self.frames[(PADDING + self.ply - back) % FRAMES]
    }

    /// Of a position whose moves are being searched.
    #[inline(always)]
    pub fn context(&self) -> Context {
        Context { previous: self.previous_moves(0), threats: self.earlier(0).threats }
    }

    /// Asks for the table's entry after a move, in time for [`Self::make`].
    #[inline(always)]
    pub fn prefetch(&self, mv: Move) {
        self.shared.table.prefetch(self.position.likely_hash_after(mv) ^ self.salt);
    }

    /// Returns the position that it leaves, as a copy is quicker than taking the move back.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Position {
        let before = self.position.clone();
        let piece_to = PieceTo::new(self.position.mover(mv), mv.to());
        self.descend(mv, piece_to, !self.position.is_noisy(mv));
        self.position.make(mv);
        self.evaluator.push(&before, mv, &self.position);
        self.shared.corrections.prefetch(&self.position, self.previous_moves(0));
        // An evaluation is likely to be needed, so the wait for the table is spent on it.
        if self.earlier(1).is_new {
            self.evaluator.catch_up();
        }
        before
    }

    #[inline(always)]
    pub fn unmake(&mut self, before: Position) {
        self.position = before;
        self.evaluator.pop();
        self.ascend();
    }

    pub fn make_null(&mut self) -> NullUndo {
        self.descend(Move::NONE, PieceTo::NONE, false);
        let after_null = std::mem::replace(&mut self.after_null, self.hashes.len());
        NullUndo { position: self.position.make_null(), after_null }
    }

    pub fn unmake_null(&mut self, undo: NullUndo) {
        self.position.unmake_null(undo.position);
        self.after_null = undo.after_null;
        self.ascend();
    }

    #[inline(always)]
    fn descend(&mut self, mv: Move, piece_to: PieceTo, is_quiet: bool) {
        let (occupied, frame) = (self.position.occupied(), self.frame(0));
        *frame = Frame { occupied, mv, piece_to, is_quiet, number: 0, reduction: 0, ..*frame };
        self.hashes.push(self.position.hash());
        self.ply += 1;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.hashes.pop();
        self.ply -= 1;
    }

    #[cold]
    pub fn poll(&mut self) {
        let (shared, job) = (self.shared, self.shared.job);
        let total = self.publish_nodes();
        let nodes_left = job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(NODES_PER_POLL);
        let is_due = nodes_left == 0
            || job.signals.is_stopped()
            || job.limits.stop.as_ref().is_some_and(Stop::is_thrown)
            || shared.is_over.load(Relaxed)
            || !job.signals.is_pondering() && shared.timer.is_up();
        self.is_aborted =
            is_due && (self.root_depth > 1 || self.nodes > self.first_iteration_nodes);
        if let Some(listen) = self.on_heartbeat
            && self.heartbeat.mv != Move::NONE
            && shared.timer.elapsed() >= self.heartbeat.elapsed + HEARTBEAT
        {
            self.heartbeat.nodes = total;
            self.heartbeat.elapsed = shared.timer.elapsed();
            self.heartbeat.table_fullness = shared.table.fullness();
            listen(self.heartbeat);
        }
    }

    /// Adds this thread's new nodes to the common count, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[inline(always)]
    pub fn probe(&self) -> TableEntry {
        self.shared.table.probe(self.position.hash() ^ self.salt, self.ply)
    }

    #[inline(always)]
    pub fn store(&self, entry: TableEntry) {
        self.shared.table.store(self.position.hash() ^ self.salt, self.ply, entry);
    }

    /// The best line found from the current position.
    pub fn pv(&mut self) -> &mut Pv {
        &mut self.pvs[self.ply]
    }

    /// Makes this move, followed by the line found after it, the best line.
    pub fn extend_pv(&mut self, mv: Move) {
        let (own, later) = self.pvs.split_at_mut(self.ply + 1);
        own[self.ply].clear();
        own[self.ply].push(mv);
        own[self.ply].extend(later[0].iter().copied());
    }
}
