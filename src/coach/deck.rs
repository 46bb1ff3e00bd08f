//! What the player has practised, and what comes back on which day.

use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Exercise, memory::Memory, mistake::are_alike};
use crate::chess::{board::Position, pgn::Reader, text::counted};

/// An exercise that would not come back within this many days is learned.
const LEARNED_DAYS: u64 = 40;
/// The key of a repertoire's line starts so.
const LINE_KEY: &str = "line ";

#[derive(Default)]
pub struct Deck {
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Card {
    /// What tells one card from another: the first four fields of the FEN, or for a repertoire's
    /// line `line` and those of its end.
    pub position: String,
    pub pgn: String,
    /// `None` once it is learned.
    pub due: Option<NaiveDate>,
    pub failures: u32,
    /// Successes since the last failure.
    pub streak: usize,
    /// Where a card that has been tried lacks it, its streak stands in.
    #[serde(default)]
    pub memory: Option<Memory>,
}

impl Card {
    fn is_due(&self, today: NaiveDate) -> bool {
        self.due.is_some_and(|due| due <= today)
    }

    fn exercise(&self) -> Option<Exercise> {
        Exercise::read(&Reader::of(&*self.pgn).record(1).ok()?).ok()
    }

    fn is_near_copy(&self, exercise: &Exercise) -> bool {
        // Reading the position alone is much quicker.
        self.position.parse::<Position>().is_ok_and(|own| are_alike(&own, exercise.position()))
            && self.exercise().is_some_and(|own| own.is_near_copy(exercise))
    }
}

fn key(exercise: &Exercise) -> String {
    if !exercise.is_line() {
        return exercise.position().epd();
    }
    let end = exercise.solution.iter().fold(exercise.position().clone(), |at, &mv| at.after(mv));
    format!("{LINE_KEY}{}", end.epd())
}

impl Deck {
    /// Adds an exercise for today, unless it or a near-copy is known. Returns that card's place.
    pub fn add(&mut self, exercise: &Exercise, today: NaiveDate) -> usize {
        let known = self.cards.iter().position(|card| card.is_near_copy(exercise));
        known.unwrap_or_else(|| self.place(exercise, today))
    }

    /// The place of the exercise's own card, which is added if need be.
    fn place(&mut self, exercise: &Exercise, today: NaiveDate) -> usize {
        let position = key(exercise);
        self.cards.iter().position(|card| card.position == position).unwrap_or_else(|| {
            let (pgn, due) = (exercise.record().to_string(), Some(today));
            self.cards.push(Card { position, pgn, due, failures: 0, streak: 0, memory: None });
            self.cards.len() - 1
        })
    }

    /// Returns the exercise's card. A position that is solved at first sight is learned. A
    /// repertoire's line never is: it comes back ever more seldom.
    pub fn note(&mut self, exercise: &Exercise, is_solved: bool, today: NaiveDate) -> &Card {
        let place = self.place(exercise, today);
        let card = &mut self.cards[place];
        if is_solved && !card.is_due(today) {
            return card;
        }
        let is_tried = card.failures > 0 || card.streak > 0;
        let memory = card.memory.or(is_tried.then(|| Memory::of_streak(card.streak, today)));
        let (memory, days) = Memory::review(memory, is_solved, today);
        card.memory = Some(memory);
        card.failures = card.failures.saturating_add(u32::from(!is_solved));
        card.streak = if is_solved { card.streak.saturating_add(1) } else { 0 };
        let is_learned = !exercise.is_line() && (card.failures == 0 || days > LEARNED_DAYS);
        card.due = today.checked_add_days(Days::new(days)).filter(|_| !is_learned);
        card
    }

    /// The cards but those of lines, which count only while a repertoire still has them.
    fn positions(&self) -> impl Iterator<Item = &Card> + Clone {
        self.cards.iter().filter(|card| !card.position.starts_with(LINE_KEY))
    }

    /// What is due: those that have been failed first.
    pub fn due(&self, today: NaiveDate) -> Vec<Exercise> {
        let mut cards: Vec<&Card> = self.positions().filter(|card| card.is_due(today)).collect();
        cards.sort_by_key(|card| card.failures == 0);
        cards.into_iter().filter_map(Card::exercise).collect()
    }

    /// Those of a file's exercises or a repertoire's lines that are due or new, in that order.
    pub fn select(&self, exercises: Vec<Exercise>, today: NaiveDate) -> Vec<Exercise> {
        let cards: std::collections::HashMap<&str, &Card> =
            self.cards.iter().map(|card| (&*card.position, card)).collect();
        let (mut due, mut new) = (Vec::new(), Vec::new());
        for exercise in exercises {
            match cards.get(&*key(&exercise)) {
                None => new.push(exercise),
                Some(card) if card.is_due(today) => due.push(exercise),
                Some(_) => {}
            }
        }
        due.append(&mut new);
        due
    }

    pub fn count_due(&self, today: NaiveDate) -> usize {
        self.positions().filter(|card| card.is_due(today)).count()
    }

    pub fn learned(&self) -> usize {
        self.positions().filter(|card| card.due.is_none()).count()
    }

    /// What is waiting for a later day, as a sentence.
    pub fn outlook(&self, today: NaiveDate) -> Option<String> {
        let days = self.positions().filter_map(|card| card.due).filter(|&due| due > today);
        let next = days.clone().min()?;
        let count = days.filter(|&due| due == next).count();
        let when = match (next - today).num_days() {
            1 => "tomorrow".into(),
            days => format!("in {days} days"),
        };
        let verb = if count == 1 { "comes" } else { "come" };
        Some(format!("{} {verb} back {when}.", counted(count, "position")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::ExerciseKind;

    fn mate(rook: &str, file: char) -> Exercise {
        let pgn = format!("[FEN \"7k/8/6K1/8/8/8/8/{rook} w - - 0 1\"]\n1. R{file}8#");
        Exercise::read(&Reader::new(pgn.as_bytes()).record(1).unwrap()).unwrap()
    }

    fn day(number: u64) -> NaiveDate {
        NaiveDate::from_ymd_opt(2001, 1, 1).unwrap() + Days::new(number)
    }

    /// The days on which these are asked, if each is solved.
    fn days_asked(deck: &mut Deck, exercises: &[Exercise]) -> Vec<u64> {
        let mut asked = Vec::new();
        for number in 0..200 {
            for exercise in deck.select(exercises.to_vec(), day(number)) {
                deck.note(&exercise, true, day(number));
                asked.push(number);
            }
        }
        asked
    }

    #[test]
    fn a_failed_exercise_comes_back_at_growing_intervals_and_a_solved_one_does_not() {
        let (failed, solved, mut deck) = (mate("R7", 'a'), mate("1R6", 'b'), Deck::default());
        deck.note(&failed, false, day(0));
        deck.note(&solved, true, day(0));
        assert_eq!(deck.outlook(day(0)).unwrap(), "1 position comes back tomorrow.");
        assert_eq!(deck.due(day(1)), std::slice::from_ref(&failed));
        assert_eq!(days_asked(&mut deck, &[solved, failed]), [1, 4, 12, 34]);
        assert_eq!(deck.learned(), 2);
    }

    #[test]
    fn a_card_that_was_stored_without_a_memory_keeps_its_day_and_its_progress() {
        let exercise = mate("R7", 'a');
        let days = |streak: usize| {
            let card = serde_json::json!({
                "position": "7k/8/6K1/8/8/8/8/R7 w - -", "pgn": exercise.record().to_string(),
                "due": "2001-01-06", "failures": 2, "streak": streak,
            });
            let mut deck = Deck { cards: vec![serde_json::from_value(card).unwrap()] };
            days_asked(&mut deck, std::slice::from_ref(&exercise))
        };
        assert_eq!([0, 1, 2, 3].map(days), [&[5, 8, 17, 40][..], &[5, 14, 37], &[5, 23], &[5]]);
    }

    #[test]
    fn a_line_keeps_coming_back_and_is_due_only_through_its_repertoire() {
        let kind = ExerciseKind::Line { alternatives: Vec::new() };
        let (line, mut deck) = (Exercise { kind, ..mate("R7", 'a') }, Deck::default());
        assert_eq!(days_asked(&mut deck, &[line]), [0, 3, 14, 50, 155]);
        assert_eq!((deck.count_due(day(999)), deck.learned(), deck.cards.len()), (0, 0, 1));
    }

    #[test]
    fn a_near_copy_is_not_added() {
        let mut deck = Deck::default();
        let exercises = [mate("R7", 'a'), mate("R6B", 'a'), mate("1R6", 'b')];
        assert_eq!(exercises.map(|exercise| deck.add(&exercise, day(0))), [0, 0, 1]);
    }
}
