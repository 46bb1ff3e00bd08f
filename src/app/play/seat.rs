//! Who plays a side.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use crate::{
    chess::{
        board::{Color, Move},
        game::Game,
        pgn::Tags,
        text::excerpt,
    },
    engine::{
        controller::{Engine, Settings},
        persona::Commentator,
        search::{Limits, Signals},
    },
};

#[derive(Clone)]
pub(crate) enum Seat {
    /// The person who is spoken to.
    You,
    /// By name.
    Person(String),
    Bot(Box<Bot>),
}

#[derive(Clone)]
pub(crate) struct Bot {
    pub(super) settings: Settings,
    /// Where its personality came from, unless that is built in.
    pub(super) file: Option<PathBuf>,
    /// As of its last move that was played, whatever it has thought since.
    pub(super) commentator: Commentator,
    /// Only tasks lock it, so the game never waits for a search.
    engine: Arc<Mutex<Engine>>,
}

pub(super) struct BotMove {
    pub mv: Move,
    pub pause: Duration,
    /// With the speaker's name.
    pub remark: Option<String>,
    /// As it is once the move is played.
    pub commentator: Commentator,
}

impl Bot {
    pub(super) fn think(
        self,
        game: &Game,
        limits: &Limits,
        pauses: bool,
        signals: &Signals,
    ) -> Option<BotMove> {
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        engine.settings.human_timing = pauses;
        engine.settings.may_overrun = true;
        engine.commentator = self.commentator;
        let decision = engine.think(game, limits, signals, &mut |_| {});
        Some(BotMove {
            mv: decision.best_move()?,
            pause: decision.pause,
            remark: decision.remark.map(|remark| self.settings.personality.quote(&remark)),
            commentator: std::mem::take(&mut engine.commentator),
        })
    }

    /// What it says, having played `side`, to this end of the game.
    pub(super) fn farewell(
        &mut self,
        game: &Game,
        side: Color,
        winner: Option<Color>,
    ) -> Option<String> {
        let personality = &self.settings.personality;
        let words =
            self.commentator.farewell(personality, side, winner, &mut self.settings.rng(game))?;
        self.settings.commentary.then(|| personality.quote(&words))
    }
}

impl Seat {
    pub fn two_people() -> [Self; 2] {
        Color::ALL.map(|side| Self::Person(side.to_string()))
    }

    /// The players that a game names.
    pub fn people_of(tags: &Tags) -> [Self; 2] {
        Color::ALL
            .map(|side| Self::Person(tags.player(side).map_or(side.to_string(), String::from)))
    }

    pub fn engine(settings: Settings, file: Option<PathBuf>) -> Self {
        Self::Bot(Box::new(Bot {
            engine: Arc::new(Mutex::new(Engine::new(settings.clone()))),
            settings,
            file: file.and_then(|file| std::path::absolute(file).ok()),
            commentator: Commentator::default(),
        }))
    }

    pub(super) fn bot(&self) -> Option<&Bot> {
        if let Self::Bot(bot) = self { Some(bot) } else { None }
    }

    pub(super) fn bot_mut(&mut self) -> Option<&mut Bot> {
        if let Self::Bot(bot) = self { Some(bot) } else { None }
    }

    /// Safe to show.
    pub fn name(&self) -> String {
        match self {
            Self::You => "You".into(),
            Self::Person(name) => excerpt(name),
            Self::Bot(bot) => bot.settings.personality.name().into(),
        }
    }

    /// The name, with an engine's strength.
    pub fn title(&self) -> String {
        match self.bot().map(|bot| bot.settings.strength().rating()) {
            None => self.name(),
            Some(Some(rating)) => format!("{} ({rating})", self.name()),
            Some(None) => format!("{} (full strength)", self.name()),
        }
    }

    /// The same player, with no memory of the last game.
    pub(super) fn afresh(&self) -> Self {
        self.bot().map_or(self.clone(), |bot| Self::engine(bot.settings.clone(), bot.file.clone()))
    }
}
