//! Chooses a drill's exercises.

use chrono::NaiveDate;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{Endings, Item, Subject, reserve};
use crate::{
    app::library::ReportWork,
    coach::{
        Card, Deck, Exercise,
        endgames::{ENDGAMES, Playout},
        puzzles::{PuzzleTheme, Solver, Wanted},
        repertoire::{Repertoire, likeliest_lines},
        report::{Digest, Lessons, Report, Weakness},
    },
    engine::search::Signals,
};

/// About a minute each; an ending that is played out counts as three.
const DAYS_ITEMS: usize = 10;
const PLAYOUT_WEIGHT: usize = 3;
/// Of a day's, at most so many are cards that are due, lines, and mistakes of the first weakness.
const DAYS_CARDS: usize = 4;
const DAYS_LINES: usize = 2;
const DAYS_MISTAKES: usize = 2;
/// Of practice on a finding, at most so many are one's own mistakes.
const FINDINGS_MISTAKES: usize = 6;
const LINES: usize = 12;
/// An endgame that is rated this far above the player is left until the others are known.
const REACH: u32 = 300;

/// All that the choice depends on.
#[derive(Deserialize, Serialize)]
pub(in crate::app) struct Dealer {
    pub subject: Subject,
    /// Whether the drill has had no exercise yet.
    pub is_first: bool,
    pub seed: u64,
    pub today: NaiveDate,
    pub rating: u32,
    pub solver: Solver,
    pub endings: Endings,
    pub cards: Vec<Card>,
    /// As it is stored.
    pub reserve: String,
    /// As PGN.
    pub repertoires: Vec<String>,
    /// The games that bear on it.
    pub games: Option<ReportWork>,
}

#[derive(Deserialize, Serialize)]
pub(in crate::app) struct Dealt {
    pub items: Vec<Item>,
    /// Why there are none.
    pub reason: String,
    /// The puzzles that are running out.
    pub scarce: Option<Wanted>,
}

struct Hand {
    dealer: Dealer,
    deck: Deck,
    rng: Xoshiro256PlusPlus,
    items: Vec<Item>,
    scarce: Option<Wanted>,
}

impl Dealer {
    pub fn run(mut self, signals: &Signals) -> Dealt {
        let (deck, rng) = (
            Deck { cards: std::mem::take(&mut self.cards) },
            Xoshiro256PlusPlus::seed_from_u64(self.seed),
        );
        let (subject, games) = (self.subject.clone(), self.games.take());
        let yardstick = games.as_ref().map(|games| games.yardstick).unwrap_or_default();
        let digests = games.map(ReportWork::digests).unwrap_or_default();
        let mut hand = Hand { dealer: self, deck, rng, items: Vec::new(), scarce: None };
        let reason = match subject {
            Subject::Today => {
                let due = hand.deck.due(hand.dealer.today);
                hand.add(due, DAYS_CARDS);
                hand.add_lines(DAYS_LINES, signals);
                let advice = Report::of_digests("", &digests, yardstick).advice;
                let first = advice.iter().find(|advice| !advice.weakness.needs_a_clock());
                hand.work_on(first.map_or("", |advice| advice.name), &digests, DAYS_MISTAKES);
                "There is nothing to do today."
            }
            Subject::Finding { filter } => {
                hand.work_on(&filter.finding.unwrap_or_default(), &digests, FINDINGS_MISTAKES);
                "You have done all of these that are due."
            }
            Subject::Puzzles { theme } => {
                hand.add_puzzles(theme.and_then(|theme| theme.parse().ok()), 1);
                "You have tried every puzzle of this kind. More are being made."
            }
            Subject::Endgames { first } => {
                hand.add_endgame(first.filter(|_| hand.dealer.is_first));
                "There is no such endgame."
            }
            Subject::Spoiled => {
                hand.add_spoiled(&digests);
                "Your reviewed games hold no other win that slipped away."
            }
            Subject::Repertoire { .. } | Subject::Plan { .. } => {
                match hand.add_lines(LINES, signals) {
                    0 => "There is no line to drill yet. Add some to your repertoire first.",
                    _ => "No line is due today.",
                }
            }
        };
        Dealt { items: hand.items, reason: reason.into(), scarce: hand.scarce }
    }
}

impl Hand {
    fn add(&mut self, exercises: Vec<Exercise>, most: usize) {
        let is_new = |exercise: &Exercise| {
            !self
                .items
                .iter()
                .any(|item| matches!(item, Item::Exercise(other) if other.is_near_copy(exercise)))
        };
        let new = exercises.into_iter().filter(|exercise| exercise.is_line() || is_new(exercise));
        let chosen = Vec::from_iter(new.take(most).map(Item::Exercise));
        self.items.extend(chosen);
    }

    /// Those that are due, and then the likeliest new ones. Returns how many lines there are.
    fn add_lines(&mut self, most: usize, signals: &Signals) -> usize {
        let read =
            self.dealer.repertoires.iter().filter_map(|pgn| Repertoire::try_from(pgn.clone()).ok());
        let lines = likeliest_lines(&Vec::from_iter(read), self.dealer.rating, signals);
        let count = lines.len();
        self.add(self.deck.select(lines, self.dealer.today), most);
        count
    }

    /// One's own mistakes of a kind, and then what else teaches the same.
    fn work_on(&mut self, finding: &str, digests: &[Digest], most: usize) {
        let Lessons { exercises, theme } = Lessons::of(digests, finding);
        // No puzzle can stand in for mistakes without a theme.
        let most = if theme.is_none() { FINDINGS_MISTAKES } else { most };
        let most = most.min(DAYS_ITEMS.saturating_sub(self.items.len()));
        self.add(self.deck.select(exercises, self.dealer.today), most);
        match Weakness::named(finding) {
            Some(Weakness::Endgame) => self.add_endgame(None),
            Some(Weakness::Converting) => self.add_spoiled(digests),
            _ => {}
        }
        let weight =
            |item: &Item| if matches!(item, Item::Playout(..)) { PLAYOUT_WEIGHT } else { 1 };
        let room = DAYS_ITEMS.saturating_sub(self.items.iter().map(weight).sum());
        if theme.is_some() || self.dealer.subject == Subject::Today {
            self.add_puzzles(theme, room);
        }
    }

    fn add_puzzles(&mut self, theme: Option<PuzzleTheme>, count: usize) {
        let (solver, more) = (&self.dealer.solver, reserve::read(&self.dealer.reserve));
        self.items
            .extend(solver.puzzles(theme, &more, &mut self.rng).take(count).map(Item::Exercise));
        self.scarce = solver.needs_more(theme, &more, &mut self.rng).then(|| solver.wanted(theme));
    }

    /// The named one; or else of those within reach, the one that is unsolved and waits longest.
    fn add_endgame(&mut self, named: Option<String>) {
        let (endings, rating) = (&self.dealer.endings, self.dealer.rating);
        let last = endings.0.values().map(|tried| tried.turn).max();
        let fitting =
            ENDGAMES.iter().filter(|endgame| named.as_ref().is_none_or(|id| *id == endgame.id));
        let chosen = fitting.min_by_key(|endgame| {
            let tried = endings.of(&endgame.id);
            let is_far = endgame.rating > rating + REACH;
            (
                Some(tried.turn) == last,
                tried.is_solved,
                is_far,
                tried.turn,
                endgame.rating.abs_diff(rating.saturating_sub(REACH)),
            )
        });
        self.items.extend(chosen.map(|endgame| {
            Item::Playout(Playout::new(endgame, &mut self.rng), endgame.id.clone())
        }));
    }

    /// The latest that has not been won since; of those that were tried, the one that waits longest.
    fn add_spoiled(&mut self, digests: &[Digest]) {
        let endings = &self.dealer.endings;
        let all = digests
            .iter()
            .rev()
            .filter_map(|digest| Some((digest.spoiled.as_ref()?, digest.id.as_ref()?)));
        let chosen = all
            .filter(|(_, id)| !endings.of(id).is_solved)
            .min_by_key(|(_, id)| endings.of(id).turn);
        self.items.extend(chosen.map(|(playout, id)| Item::Playout(playout.clone(), id.clone())));
    }
}
