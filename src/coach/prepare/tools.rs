//! The searchers that a plan is made with. Making new ones for each position would leave hundreds
//! of megabytes of holes in the heap.

use std::sync::{Arc, Mutex, PoisonError};

use crate::{
    coach::Analyst,
    engine::{controller::Engine, human::TABLE_KB, search::Searcher},
};

/// Each is cleared before it is used, so no result depends on which set a position gets.
pub(super) struct Tools {
    pub analyst: Analyst,
    /// For people's odds, and for a personality's.
    pub searcher: Searcher,
    pub engine: Engine,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            analyst: Analyst::default(),
            searcher: Searcher::new(TABLE_KB),
            engine: Engine::default(),
        }
    }
}

/// The sets that no thread is using.
#[derive(Clone, Default)]
pub(super) struct Pool(Arc<Mutex<Vec<Tools>>>);

impl Pool {
    pub fn lend<T>(&self, work: impl FnOnce(&mut Tools) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let mut tools = kept.unwrap_or_default();
        let result = work(&mut tools);
        idle().push(tools);
        result
    }
}
