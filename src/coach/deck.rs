//! What the player has practised, and what comes back on which day.

use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};

use super::Exercise;
use crate::chess::{pgn::Reader, text::counted};

/// The days until a failed exercise comes back: after the failure, and after each success since.
const INTERVALS: [u64; 4] = [1, 3, 7, 21];

#[derive(Default)]
pub struct Deck {
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Card {
    /// The first four fields of the FEN, which tell one card from another.
    pub position: String,
    pub pgn: String,
    /// `None` once it is learned.
    pub due: Option<NaiveDate>,
    pub failures: u32,
    /// Successes since the last failure.
    pub streak: usize,
}

impl Card {
    fn is_due(&self, today: NaiveDate) -> bool {
        self.due.is_some_and(|due| due <= today)
    }
}

impl Deck {
    /// Adds an exercise for today, unless its position is known. Returns its card's place.
    pub fn add(&mut self, exercise: &Exercise, today: NaiveDate) -> usize {
        let position = exercise.position().epd();
        self.cards.iter().position(|card| card.position == position).unwrap_or_else(|| {
            let pgn = exercise.record().to_string();
            self.cards.push(Card { position, pgn, due: Some(today), failures: 0, streak: 0 });
            self.cards.len() - 1
        })
    }

    /// Returns the exercise's card. One that is solved at first sight is learned.
    pub fn note(&mut self, exercise: &Exercise, is_solved: bool, today: NaiveDate) -> &Card {
        let place = self.add(exercise, today);
        let card = &mut self.cards[place];
        if is_solved && !card.is_due(today) {
            return card;
        }
        card.failures += u32::from(!is_solved);
        card.streak = if is_solved { card.streak.saturating_add(1) } else { 0 };
        let interval = INTERVALS.get(card.streak).filter(|_| card.failures > 0);
        card.due = interval.and_then(|&days| today.checked_add_days(Days::new(days)));
        card
    }

    /// What is due: those that have been failed first.
    pub fn due(&self, today: NaiveDate) -> Vec<Exercise> {
        let mut cards: Vec<&Card> = self.cards.iter().filter(|card| card.is_due(today)).collect();
        cards.sort_by_key(|card| card.failures == 0);
        let read = |card: &Card| Exercise::read(&Reader::of(&*card.pgn).record(1).ok()?).ok();
        cards.into_iter().filter_map(read).collect()
    }

    /// Those of a file's exercises that are due or new, in that order.
    pub fn select(&self, exercises: Vec<Exercise>, today: NaiveDate) -> Vec<Exercise> {
        let cards: std::collections::HashMap<&str, &Card> =
            self.cards.iter().map(|card| (&*card.position, card)).collect();
        let (mut due, mut new) = (Vec::new(), Vec::new());
        for exercise in exercises {
            match cards.get(&*exercise.position().epd()) {
                None => new.push(exercise),
                Some(card) if card.is_due(today) => due.push(exercise),
                Some(_) => {}
            }
        }
        due.append(&mut new);
        due
    }

    pub fn count_due(&self, today: NaiveDate) -> usize {
        self.cards.iter().filter(|card| card.is_due(today)).count()
    }

    pub fn learned(&self) -> usize {
        self.cards.iter().filter(|card| card.due.is_none()).count()
    }

    /// What is waiting for a later day, as a sentence.
    pub fn outlook(&self, today: NaiveDate) -> Option<String> {
        let days = self.cards.iter().filter_map(|card| card.due).filter(|&due| due > today);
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

    #[test]
    fn a_failed_exercise_comes_back_at_growing_intervals_and_a_solved_one_does_not() {
        let read =
            |pgn: &str| Exercise::read(&Reader::new(pgn.as_bytes()).record(1).unwrap()).unwrap();
        let failed = read("[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n1. Ra8#");
        let solved = read("[FEN \"7k/8/6K1/8/8/8/8/1R6 w - - 0 1\"]\n1. Rb8#");
        let day = |number: u64| NaiveDate::from_ymd_opt(2001, 1, 1).unwrap() + Days::new(number);
        let mut deck = Deck::default();
        deck.note(&failed, false, day(0));
        deck.note(&solved, true, day(0));
        assert_eq!(deck.outlook(day(0)).unwrap(), "1 position comes back tomorrow.");
        let mut asked = Vec::new();
        for number in 0..100 {
            for exercise in deck.select(vec![solved.clone(), failed.clone()], day(number)) {
                assert_eq!(deck.due(day(number)), std::slice::from_ref(&failed));
                deck.note(&exercise, true, day(number));
                asked.push(number);
            }
        }
        assert_eq!((asked, deck.learned()), (vec![1, 4, 11, 32], 2));
    }
}
