//! A drill in progress, and the form in which it is kept.

use serde::{Deserialize, Serialize};

use super::{
    DrillCommand, Id, Place, ProfileId, Refusal,
    game::{legal_moves, picture, squares},
    refusal::read_move,
    store::{Document, json},
    task::Running,
    train::{Dealt, Item, Subject},
    view::{DrillView, Picture, Squares},
};
use crate::{
    chess::{
        board::Move,
        game::Game,
        pgn::{Path, Record},
        text::counted,
    },
    coach::{Attempt, Exercise, endgames::Playout},
};

pub(super) const KIND: &str = "drill";

pub(super) struct OpenDrill {
    pub id: Id,
    pub profile: ProfileId,
    pub revision: u32,
    /// The step that is being judged, or the dealing.
    pub running: Option<Running>,
    pub items: Vec<Item>,
    state: State,
}

/// Where a drill's exercises come from.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(super) enum Origin {
    /// The mistakes of this game. The results are not kept.
    Retry(Id),
    /// Cards that are due, or a file's exercises.
    Practice,
    Dealt(Subject),
}

#[derive(Deserialize, Serialize)]
struct State {
    origin: Origin,
    /// Of the item at hand.
    place: usize,
    /// Those that have been put away, and those of them and the one at hand that were solved.
    done: usize,
    solved: usize,
    is_dealing: bool,
    /// Once it has ended: why it had no more exercises, or nothing.
    ending: Option<String>,
    last: Option<Judged>,
}

/// An item with how far the solver has come.
#[derive(Clone, Deserialize, Serialize)]
enum Effort {
    Attempt(Exercise, Attempt),
    Playout(Playout),
}

impl Effort {
    fn game(&self) -> &Game {
        match self {
            Self::Attempt(_, attempt) => &attempt.game,
            Self::Playout(playout) => &playout.game,
        }
    }

    fn is_open(&self) -> bool {
        match self {
            Self::Attempt(_, attempt) => attempt.is_open(),
            Self::Playout(playout) => playout.is_open(),
        }
    }

    fn is_solved(&self) -> Option<bool> {
        match self {
            Self::Attempt(_, attempt) => attempt.is_solved(),
            Self::Playout(playout) => playout.is_solved(),
        }
    }

    /// The half-moves before the solver's first.
    fn start(&self) -> usize {
        if let Self::Attempt(exercise, _) = self { exercise.game.moves().len() } else { 0 }
    }

    /// With the rest of the solution, where the solver has not left that.
    fn whole(&self) -> Game {
        let mut game = self.game().clone();
        if let Self::Attempt(exercise, _) = self {
            let rest = exercise.solution.strip_prefix(&game.moves()[self.start()..]);
            rest.unwrap_or_default().iter().for_each(|&mv| game.push(mv));
        }
        game
    }
}

/// A step that takes a search.
#[derive(Deserialize, Serialize)]
pub(super) struct Step {
    effort: Effort,
    command: DrillCommand,
}

/// An effort, and what was said of its last step.
#[derive(Deserialize, Serialize)]
pub(super) struct Judged {
    effort: Effort,
    feedback: String,
    is_wrong: bool,
    arrow: Option<Squares>,
}

impl Judged {
    fn start(item: &Item) -> Self {
        let effort = match item {
            Item::Exercise(exercise) => Effort::Attempt(exercise.clone(), Attempt::new(exercise)),
            Item::Playout(playout, _) => Effort::Playout(playout.clone()),
        };
        Self { effort, feedback: String::new(), is_wrong: false, arrow: None }
    }
}

impl Step {
    pub fn judge(self) -> Judged {
        let Self { mut effort, command } = self;
        let mv = match &command {
            DrillCommand::Move { text } => read_move(effort.game().position(), text).ok(),
            _ => None,
        };
        let feedback = match (&mut effort, mv, command == DrillCommand::Hint) {
            (Effort::Attempt(exercise, attempt), Some(mv), _) => attempt.try_move(exercise, mv),
            (Effort::Attempt(exercise, attempt), _, true) => attempt.hint(exercise),
            (Effort::Attempt(exercise, attempt), ..) => attempt.give_up(exercise),
            (Effort::Playout(playout), Some(mv), _) => playout.try_move(mv),
            (Effort::Playout(playout), _, true) => playout.hint(),
            (Effort::Playout(playout), ..) => playout.give_up(),
        };
        let arrow = feedback.arrow.map(squares);
        Judged { effort, feedback: feedback.text, is_wrong: feedback.is_wrong, arrow }
    }
}

impl OpenDrill {
    /// Without items, it waits to be dealt some.
    pub fn new(
        id: Id,
        profile: ProfileId,
        revision: u32,
        items: Vec<Item>,
        origin: Origin,
    ) -> Self {
        let (last, is_dealing) = (items.first().map(Judged::start), items.is_empty());
        let state = State { origin, place: 0, done: 0, solved: 0, is_dealing, ending: None, last };
        Self { id, profile, revision, running: None, items, state }
    }

    /// `None` if it is damaged.
    pub fn restore(document: Document, content: &[u8]) -> Option<Self> {
        let state: State = serde_json::from_str(&document.state).ok()?;
        let items: Vec<Item> = serde_json::from_str(str::from_utf8(content).ok()?).ok()?;
        let Document { id, profile, revision, .. } = document;
        Some(Self { id, profile, revision, running: None, items, state })
    }

    /// Tells it from a document's state, without its content.
    pub fn is_such(document: &Document, origin: &Origin, is_finished: bool) -> bool {
        serde_json::from_str::<State>(&document.state)
            .is_ok_and(|state| state.origin == *origin && state.ending.is_some() == is_finished)
    }

    pub fn document(&self) -> Document {
        Document {
            id: self.id.clone(),
            profile: self.profile,
            kind: KIND.into(),
            revision: self.revision,
            state: json(&self.state),
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.state.origin
    }

    pub fn is_finished(&self) -> bool {
        self.state.ending.is_some()
    }

    fn effort(&self) -> Option<&Effort> {
        self.state.last.as_ref().map(|last| &last.effort)
    }

    /// Whether an exercise has been begun and not brought to its end.
    pub fn is_midway(&self) -> bool {
        self.effort().is_some_and(|effort| effort.is_open() && effort.is_solved().is_some())
    }

    pub fn item(&self) -> Option<&Item> {
        self.items.get(self.state.place)
    }

    /// What is to be dealt, if it waits for that; and whether for the first time.
    pub fn wanted(&self) -> Option<(&Subject, bool)> {
        let Origin::Dealt(subject) = &self.state.origin else { return None };
        (self.state.is_dealing && self.running.is_none())
            .then_some((subject, self.state.last.is_none()))
    }

    pub fn accept_deal(&mut self, Dealt { items, reason, .. }: Dealt) {
        (self.state.is_dealing, self.running) = (false, None);
        match items.first() {
            None => self.state.ending = Some(reason),
            Some(first) => {
                self.state.done += usize::from(self.state.last.is_some());
                (self.state.last, self.state.place) = (Some(Judged::start(first)), 0);
                self.items = items;
            }
        }
    }

    /// The item with its solution, and the moves to its position; `None` while it is open.
    pub fn for_study(&self) -> Option<(Record, Vec<Move>)> {
        let effort = self.effort().filter(|effort| !effort.is_open())?;
        let (mut record, before) =
            (Record::of(effort.game()), &effort.game().moves()[..effort.start()]);
        if let Effort::Attempt(exercise, attempt) = effort {
            record = Record { chess960: exercise.chess960, ..Record::of(&exercise.game) };
            record.line.add(&[before, &exercise.solution].concat());
            record.line.add(attempt.game.moves());
            record.line.add(&[before, exercise.played.as_slice()].concat());
        }
        Some((record, before.to_vec()))
    }

    /// A repertoire's line that is over, with the solver to start it.
    pub fn ended_line(&self) -> Option<(Game, &Exercise)> {
        let effort = self.effort().filter(|effort| !effort.is_open())?;
        let Effort::Attempt(exercise, _) = effort else { return None };
        exercise.is_line().then(|| (effort.whole(), exercise))
    }

    /// The step that a command asks for; or `None`, once it has gone on from the item.
    pub fn apply(&mut self, command: DrillCommand) -> Result<Option<Step>, Refusal> {
        let is_waiting = self.state.is_dealing || self.is_finished();
        let effort = self.effort().filter(|_| !is_waiting).ok_or(Refusal::Stale)?.clone();
        match &command {
            DrillCommand::Next if !effort.is_open() => {
                self.go_on();
                return Ok(None);
            }
            _ if !effort.is_open() => return Err(Refusal::Stale),
            DrillCommand::Move { text } => _ = read_move(effort.game().position(), text)?,
            _ => {}
        }
        Ok(Some(Step { effort, command }))
    }

    fn is_endless(&self) -> bool {
        matches!(&self.state.origin, Origin::Dealt(subject) if subject.is_endless())
    }

    fn go_on(&mut self) {
        if let Some(next) = self.items.get(self.state.place + 1) {
            self.state.last = Some(Judged::start(next));
            self.state.place += 1;
            self.state.done += 1;
        } else if self.is_endless() {
            self.state.is_dealing = true;
        } else {
            self.state.ending = Some(String::new());
        }
    }

    /// Returns whether the item was solved, if this step has decided that.
    pub fn accept(&mut self, judged: Judged) -> Option<bool> {
        let was_decided = self.effort().and_then(Effort::is_solved).is_some();
        let result = judged.effort.is_solved().filter(|_| !was_decided);
        self.state.solved += usize::from(result == Some(true));
        (self.state.last, self.running) = (Some(judged), None);
        result
    }

    /// Adds a sentence to the feedback.
    pub fn remark(&mut self, sentence: &str) {
        if let Some(last) = &mut self.state.last {
            last.feedback += &format!(" {sentence}");
        }
    }

    fn score(&self) -> Option<String> {
        let tried = self.state.done + usize::from(self.effort()?.is_solved().is_some());
        Some(format!(
            "You solved {} of {} at the first try.",
            self.state.solved,
            counted(tried, "position")
        ))
    }

    fn back(&self) -> Place {
        match &self.state.origin {
            Origin::Retry(id) => Place::Game { id: id.clone() },
            Origin::Dealt(Subject::Plan { job }) => Place::Job { id: job.clone() },
            Origin::Dealt(Subject::Repertoire { side: Some(side) }) => {
                Place::Repertoire { side: *side }
            }
            Origin::Dealt(Subject::Finding { filter }) => {
                let mut filter = filter.clone();
                filter.finding = None;
                Place::Report { filter }
            }
            _ => Place::Train,
        }
    }

    fn steps(effort: &Effort) -> Vec<Picture> {
        let mut game = effort.whole();
        let step = |ply: usize| {
            game.go_to(ply);
            picture(&game)
        };
        (effort.start()..=effort.whole().moves().len()).map(step).collect()
    }

    /// `outlook` says when exercises come back.
    pub fn view(&self, outlook: Option<String>) -> DrillView {
        let (state, start) = (&self.state, Game::default());
        let told = state.ending.clone().filter(|reason| !reason.is_empty());
        let mut view = DrillView {
            id: self.id.clone(),
            turn: self.revision,
            heading: match &state.origin {
                Origin::Retry(_) => "Retry",
                Origin::Practice => "Practice",
                Origin::Dealt(subject) => subject.title(),
            }
            .into(),
            progress: String::new(),
            back: self.back(),
            path: None,
            has_exercise: state.last.is_some(),
            picture: picture(self.effort().map_or(&start, Effort::game)),
            near: start.position().turn(),
            legal_moves: Vec::new(),
            is_finished: self.is_finished(),
            task: "Choosing what suits you…".into(),
            source: String::new(),
            played: None,
            feedback: String::new(),
            is_wrong: false,
            is_solved: false,
            arrow: None,
            steps: Vec::new(),
            can_play_on: self.ended_line().is_some(),
            summary: Vec::from_iter(self.score().into_iter().chain(told).chain(outlook)).join(" "),
        };
        let Some(Judged { effort, feedback, is_wrong, arrow }) = &state.last else { return view };
        let position = effort.game().position();
        view.progress = match self.is_endless() {
            true => (state.done + 1).to_string(),
            false => format!("{} of {}", state.done + 1, self.items.len()),
        };
        view.heading += &format!(": {}", view.progress);
        view.near = effort.game().positions()[effort.start()].turn();
        if !self.is_finished() {
            (view.feedback, view.is_wrong, view.arrow) =
                (feedback.clone(), *is_wrong, arrow.clone());
            view.is_solved = effort.is_solved() == Some(true);
        }
        let mut chess960 = false;
        match effort {
            Effort::Attempt(exercise, _) => {
                (view.task, view.source, chess960) =
                    (exercise.task(), exercise.source.clone(), exercise.chess960);
                if matches!(state.origin, Origin::Dealt(Subject::Plan { .. })) {
                    view.task = format!("{} to move. Follow your plan.", view.near);
                }
                view.played =
                    exercise.played.filter(|_| position == exercise.position()).map(squares);
                view.path = matches!(state.origin, Origin::Retry(_))
                    .then(|| Path::main(effort.start() + 1));
            }
            Effort::Playout(playout) => {
                (view.task, view.source) =
                    (format!("{}. {}", playout.name, playout.task()), playout.idea.clone());
            }
        }
        match effort.is_open() {
            true => view.legal_moves = legal_moves(position, chess960),
            false => view.steps = Self::steps(effort),
        }
        view
    }
}
