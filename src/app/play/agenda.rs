//! The work that a turn wants, and what is under way.

use std::{sync::Arc, time::Duration};

use super::seat::BotMove;
use crate::{chess::board::Move, engine::search::Signals};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Move,
    Hint,
    Draw,
    Tutor,
    Review,
}

/// The work of one turn. Dropping it stops that work, and makes its answers void.
#[derive(Default)]
pub(super) struct Agenda {
    pub wants_hint: bool,
    /// Once its idea has been told.
    pub hint: Option<Move>,
    pub wants_review: bool,
    /// A person's move that waits for the tutor.
    pub proposed: Option<Move>,
    /// The moves that the tutor has warned of, and will now let stand.
    pub warned: Vec<Move>,
    /// Whether an engine has yet to decide on a draw that it could claim.
    pub may_claim: bool,
    pub running: Vec<Ticket>,
    pub held: Option<HeldMove>,
}

#[derive(Clone)]
pub(super) struct Ticket {
    pub kind: Kind,
    pub signals: Arc<Signals>,
}

/// An engine's move that waits for its pause to end.
pub(super) struct HeldMove {
    pub chosen: BotMove,
    pub due: Duration,
}

impl Agenda {
    /// Whatever is still wanted will be started again.
    pub fn cancel(&mut self) {
        self.held = None;
        for ticket in self.running.drain(..) {
            ticket.signals.stop();
        }
    }
}

impl Drop for Agenda {
    fn drop(&mut self) {
        self.cancel();
    }
}
