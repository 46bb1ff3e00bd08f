//! How other threads steer a search that is running.

use std::{
    sync::{
        Condvar, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

/// The signals of one search, and the time at which it began.
#[derive(Debug)]
pub struct Signals {
    began: OnceLock<Instant>,
    ponder_hit: OnceLock<Instant>,
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Default for Signals {
    fn default() -> Self {
        Self::new(false)
    }
}

impl Signals {
    pub fn new(pondering: bool) -> Self {
        Self {
            began: OnceLock::new(),
            ponder_hit: OnceLock::new(),
            stopped: AtomicBool::new(false),
            pondering: AtomicBool::new(pondering),
            lock: Mutex::new(()),
            changed: Condvar::new(),
        }
    }

    pub fn stop(&self) {
        self.set(&self.stopped, true);
    }

    pub fn ponder_hit(&self) {
        if self.is_pondering() {
            self.ponder_hit.get_or_init(Instant::now);
        }
        self.set(&self.pondering, false);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// The time of the first call, since a search may have waited behind another.
    pub fn began(&self) -> Instant {
        *self.began.get_or_init(Instant::now)
    }

    /// When the engine's turn began: time spent pondering was the opponent's.
    pub fn turn_began(&self) -> Instant {
        self.ponder_hit.get().copied().unwrap_or_else(|| self.began())
    }

    /// Waits until pondering is over or, if `infinite`, until a stop.
    pub fn wait_for_release(&self, infinite: bool) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let is_held = |_: &mut ()| !self.is_stopped() && (infinite || self.is_pondering());
        drop(self.changed.wait_while(guard, is_held));
    }

    /// Waits this long, or until a stop.
    pub fn pause(&self, time: Duration) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_timeout_while(guard, time, |()| !self.is_stopped()));
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.lock.lock();
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }
}
