//! The commands that wait their turn, and the few that must not wait for a search.

use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use vampirc_uci::UciMessage;

use super::{command::Command, output::send};
use crate::{chess::board::Color, engine::search::Signals};

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Command, Arc<Signals>)>,
    /// The signals of the search that is running and of those that wait, with whether each
    /// would end by itself.
    searches: VecDeque<(Arc<Signals>, bool)>,
    is_searching: bool,
    is_closed: bool,
}

impl Inbox {
    pub fn post(&self, command: Command) {
        let mut state = self.lock();
        let signals = Arc::new(Signals::new(matches!(&command, Command::Go(go) if go.ponder)));
        match &command {
            Command::Stop => return state.searches.iter().for_each(|(signals, _)| signals.stop()),
            Command::PonderHit => {
                return state.searches.iter().for_each(|(signals, _)| signals.ponder_hit());
            }
            Command::IsReady if state.is_searching => return send(&UciMessage::ReadyOk),
            Command::Go(go) => {
                state.searches.push_back((signals.clone(), go.limits(Color::White).is_finite()))
            }
            Command::Perft(_) => state.searches.push_back((signals.clone(), true)),
            _ => {}
        }
        state.waiting.push_back((command, signals));
        self.changed.notify_one();
    }

    /// No more commands will come. Stops every search, or only those that would wait for ever.
    pub fn close(&self, stops_all: bool) {
        let mut state = self.lock();
        state.is_closed = true;
        for (signals, is_finite) in &state.searches {
            if stops_all || !is_finite || signals.is_pondering() {
                signals.stop();
            }
        }
        self.changed.notify_one();
    }

    /// Waits for the next command. After a search, call [`Self::finish_search`].
    pub fn next(&self) -> Option<(Command, Arc<Signals>)> {
        let is_idle = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let mut state =
            self.changed.wait_while(self.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
        let next = state.waiting.pop_front()?;
        if matches!(next.0, Command::Go(_) | Command::Perft(_)) {
            state.is_searching = true;
            let before = state.waiting.len();
            state.waiting.retain(|(command, _)| *command != Command::IsReady);
            (state.waiting.len()..before).for_each(|_| send(&UciMessage::ReadyOk));
        }
        Some(next)
    }

    /// Comes before the answer is sent, so that what the client sends next waits its turn.
    pub fn finish_search(&self) {
        let mut state = self.lock();
        state.searches.pop_front();
        state.is_searching = false;
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
