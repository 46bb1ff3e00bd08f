//! Who plays a side.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    engine::{Engine, Settings},
    text::excerpt,
};

#[derive(Clone)]
pub(crate) enum Seat {
    /// By name.
    Person(String),
    Engine(Machine),
}

#[derive(Clone)]
pub(crate) struct Machine {
    pub settings: Settings,
    /// Where its personality came from, unless that is built in.
    pub file: Option<PathBuf>,
    engine: Arc<Mutex<Engine>>,
}

impl Machine {
    /// Waits for any search, which should have been stopped.
    pub(super) fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Seat {
    pub fn you() -> Self {
        Self::Person("You".into())
    }

    pub fn two_people() -> [Self; 2] {
        ["White", "Black"].map(|name| Self::Person(name.into()))
    }

    pub fn engine(settings: Settings, file: Option<PathBuf>) -> Self {
        let engine = Arc::new(Mutex::new(Engine::new(settings.clone())));
        Self::Engine(Machine {
            settings,
            file: file.and_then(|file| std::path::absolute(file).ok()),
            engine,
        })
    }

    pub(super) fn machine(&self) -> Option<&Machine> {
        match self {
            Self::Person(_) => None,
            Self::Engine(machine) => Some(machine),
        }
    }

    /// Safe to show.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Person(name) => excerpt(name),
            Self::Engine(machine) => machine.settings.personality.name().into(),
        }
    }

    /// The name, with an engine's strength.
    pub(super) fn title(&self) -> String {
        match self.machine().map(|machine| machine.settings.strength().rating()) {
            None => self.name(),
            Some(Some(rating)) => format!("{} ({rating})", self.name()),
            Some(None) => format!("{} (full strength)", self.name()),
        }
    }

    /// The same player, with no memory of the last game.
    pub(super) fn afresh(&self) -> Self {
        self.machine().map_or(self.clone(), |machine| {
            Self::engine(machine.settings.clone(), machine.file.clone())
        })
    }
}
