//! Sorts the spellings of a surname into people, and picks the one who was asked for.

use std::cmp::Reverse;

use super::names::Name;
use crate::chess::text::excerpt;

/// With this share of the games, one of several namesakes is taken to be the one meant.
const DOMINANT: f64 = 0.9;
const LISTED: usize = 12;

#[derive(Clone, Debug)]
pub struct Spelling {
    pub text: String,
    pub games: usize,
    pub(super) name: Name,
}

impl Spelling {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.into(), games: 0, name: Name::new(text) }
    }

    /// Such as `'Tal, Mihail' (12)`, for the first few of them.
    pub fn list<'a>(spellings: impl IntoIterator<Item = &'a Self>) -> String {
        let mut entries =
            spellings.into_iter().map(|one| format!("'{}' ({})", excerpt(&one.text), one.games));
        let listed = entries.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
        match entries.count() {
            0 => listed,
            more => format!("{listed} and {more} more"),
        }
    }
}

/// The indices of the spellings that mean the wanted player; or, as an error, of those that may.
pub(super) fn choose(wanted: &Name, spellings: &[Spelling]) -> Result<Vec<usize>, Vec<usize>> {
    let people = people(spellings);
    let fitting: Vec<usize> = (0..people.len())
        .filter(|&person| spellings[people[person][0]].name.fits(wanted))
        .collect();
    let is_exact = |&index: &usize| spellings[index].name.is_same(wanted);
    let exact: Vec<usize> = (0..spellings.len()).filter(is_exact).collect();
    match dominant(&fitting, &people, spellings) {
        Some(person) => Ok(people[person].iter().copied().chain(exact).collect()),
        // A whole spelling, such as a bare initial, means itself. A bare surname does not.
        None if !exact.is_empty() && wanted.has_given_name() => Ok(exact),
        None => {
            Err((0..spellings.len()).filter(|&index| spellings[index].name.fits(wanted)).collect())
        }
    }
}

/// Each person's spellings, the fullest first. One that may be several people's is nobody's.
fn people(spellings: &[Spelling]) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..spellings.len()).collect();
    order.sort_by_key(|&index| Reverse((spellings[index].name.detail(), spellings[index].games)));
    let mut people: Vec<Vec<usize>> = Vec::new();
    for index in order {
        let fits = |&person: &usize| spellings[people[person][0]].name.fits(&spellings[index].name);
        let fitting: Vec<usize> = (0..people.len()).filter(fits).collect();
        match dominant(&fitting, &people, spellings) {
            Some(person) => people[person].push(index),
            None if fitting.is_empty() => people.push(vec![index]),
            None => {}
        }
    }
    people
}

fn dominant(among: &[usize], people: &[Vec<usize>], spellings: &[Spelling]) -> Option<usize> {
    let games = |person: &usize| {
        people[*person].iter().map(|&index| spellings[index].games as f64).sum::<f64>()
    };
    let total: f64 = among.iter().map(games).sum();
    among.iter().copied().find(|person| games(person) >= DOMINANT * total)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(wanted: &str, spellings: &[(&str, usize)]) -> Result<Vec<usize>, Vec<usize>> {
        let spellings: Vec<_> = spellings
            .iter()
            .map(|&(text, games)| Spelling { games, ..Spelling::new(text) })
            .collect();
        choose(&Name::new(wanted), &spellings).map(|mut indices| {
            indices.sort_unstable();
            indices.dedup();
            indices
        })
    }

    #[test]
    fn an_initial_goes_to_its_only_likely_owner() {
        let mut spellings = [("Kasparov, Gary", 900), ("Kasparov,G", 300), ("Kasparov,Georgy", 6)];
        assert_eq!(chosen("kasparov", &spellings), Ok(vec![0, 1]));
        assert_eq!(chosen("Georgy Kasparov", &spellings), Ok(vec![2]));
        spellings[2].1 = 600;
        assert_eq!(chosen("Garry Kasparov", &spellings), Ok(vec![0]));
        assert_eq!(chosen("Kasparov,G", &spellings), Ok(vec![1]));
        assert_eq!(chosen("Kasparov", &spellings), Err(vec![0, 1, 2]));
        assert_eq!(chosen("Sergey Kasparov", &spellings), Err(vec![]));
    }
}
