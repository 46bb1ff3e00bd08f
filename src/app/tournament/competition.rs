//! A tournament that people enter: who plays, who meets whom, and how it stands.

use serde::{Deserialize, Serialize};

use crate::app::{CharacterId, ProfileId, TimeControl};

pub const FEWEST_ENTRANTS: usize = 3;
/// A knockout's match is replayed after a draw, up to this many games. Then Black goes through.
const MOST_GAMES: usize = 3;
/// That of what is stored.
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Knockout,
    RoundRobin,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["knockout", "round robin"][self as usize]
    }

    pub fn most_entrants(self) -> usize {
        [16, 10][self as usize]
    }
}

/// A new tournament, as a form asks for it. The profile that asks is always entered.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entries {
    pub format: Format,
    pub profiles: Vec<ProfileId>,
    /// By their cards' ids.
    pub characters: Vec<String>,
    /// Whether they play at about the profile's rating, and not at their own.
    pub is_matched: bool,
    /// For people's games: such as `5+3`, or empty.
    pub clock: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Competitor {
    /// The profile that began it.
    Host,
    /// Another person. Without a profile, they play at the board of whoever opens their game.
    Person {
        profile: Option<ProfileId>,
        name: String,
    },
    Character {
        id: CharacterId,
        name: String,
        rating: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Pairing {
    /// The first is 0.
    pub round: usize,
    /// White's place among the entrants, and Black's.
    pub players: [usize; 2],
    /// How often its game has been aborted.
    pub attempts: u32,
    /// White's, once it is over.
    pub half_points: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Competition {
    version: u32,
    pub format: Format,
    /// As `2026-01-31`.
    pub date: String,
    pub control: Option<TimeControl>,
    /// The strongest first.
    pub entrants: Vec<Competitor>,
    /// A knockout has only those that are known so far.
    pub pairings: Vec<Pairing>,
}

/// A knockout's match. In the first round a missing player is a bye, and later one that is not yet known.
pub struct Tie {
    pub players: [Option<usize>; 2],
    pub winner: Option<usize>,
}

impl Pairing {
    /// `None` unless that entrant has played it.
    pub fn half_points_of(&self, entrant: usize) -> Option<u8> {
        let side = self.players.iter().position(|&player| player == entrant)?;
        self.half_points.map(|white| if side == 0 { white } else { 2 - white })
    }
}

impl Competition {
    pub fn new(
        format: Format,
        entrants: Vec<Competitor>,
        control: Option<TimeControl>,
        date: String,
    ) -> Self {
        let pairings =
            if format == Format::RoundRobin { round_robin(entrants.len()) } else { Vec::new() };
        let mut competition = Self { version: VERSION, format, date, control, entrants, pairings };
        competition.pair();
        competition
    }

    /// `None` if it is damaged, or from a newer version.
    pub fn read(state: &str) -> Option<Self> {
        let competition: Self = serde_json::from_str(state).ok()?;
        let count = competition.entrants.len();
        let is_sound = |one: &Pairing| {
            one.players.iter().all(|&player| player < count)
                && one.half_points <= Some(2)
                && one.round <= count
        };
        let fits = (FEWEST_ENTRANTS..=competition.format.most_entrants()).contains(&count);
        (competition.version == VERSION && fits && competition.pairings.iter().all(is_sound))
            .then_some(competition)
    }

    pub fn games_played(&self) -> usize {
        self.pairings.iter().filter(|pairing| pairing.half_points.is_some()).count()
    }

    /// The one that is being played; `None` once all is over.
    pub fn round(&self) -> Option<usize> {
        self.pairings
            .iter()
            .filter(|pairing| pairing.half_points.is_none())
            .map(|pairing| pairing.round)
            .min()
    }

    /// The numbers of the games that can be played now.
    pub fn open_pairings(&self) -> Vec<usize> {
        let round = self.round();
        let is_open = |&number: &usize| {
            let pairing = &self.pairings[number];
            Some(pairing.round) == round && pairing.half_points.is_none()
        };
        (0..self.pairings.len()).filter(is_open).collect()
    }

    pub fn record(&mut self, number: usize, half_points: u8) {
        self.pairings[number].half_points.get_or_insert(half_points);
        self.pair();
    }

    /// Those between two entrants, with either colour.
    pub fn games_between(&self, [first, second]: [usize; 2]) -> impl Iterator<Item = &Pairing> {
        self.pairings
            .iter()
            .filter(move |one| one.players == [first, second] || one.players == [second, first])
    }

    /// Adds the games that a knockout's round still needs.
    fn pair(&mut self) {
        let bracket = self.bracket();
        let is_undecided = |ties: &Vec<Tie>| ties.iter().any(|tie| tie.winner.is_none());
        let Some(round) = bracket.iter().position(is_undecided) else { return };
        for (place, tie) in
            bracket[round].iter().enumerate().filter(|(_, tie)| tie.winner.is_none())
        {
            let [Some(first), Some(second)] = tie.players else { continue };
            let players = match self.games_between([first, second]).last() {
                Some(last) if last.half_points.is_none() => continue,
                Some(last) => [last.players[1], last.players[0]],
                None if (round + place).is_multiple_of(2) => [first, second],
                None => [second, first],
            };
            self.pairings.push(Pairing { round, players, attempts: 0, half_points: None });
        }
    }

    /// Every round of a knockout, to the final. The strongest get any byes, and meet each other last.
    pub fn bracket(&self) -> Vec<Vec<Tie>> {
        let (count, mut seeds) = (self.entrants.len(), vec![0]);
        while seeds.len() < count && self.format == Format::Knockout {
            let last = 2 * seeds.len() - 1;
            seeds = seeds.iter().flat_map(|&seed| [seed, last - seed]).collect();
        }
        let mut field =
            Vec::from_iter(seeds.into_iter().map(|seed| (seed < count).then_some(seed)));
        let mut rounds: Vec<Vec<Tie>> = Vec::new();
        while field.len() > 1 {
            let mut ties = Vec::new();
            for &players in field.as_chunks().0 {
                let winner = match players {
                    [Some(first), Some(second)] => self.winner([first, second]),
                    [first, second] => first.or(second).filter(|_| rounds.is_empty()),
                };
                ties.push(Tie { players, winner });
            }
            field = ties.iter().map(|tie| tie.winner).collect();
            rounds.push(ties);
        }
        rounds
    }

    fn winner(&self, players: [usize; 2]) -> Option<usize> {
        let (earlier, last) = self.games_between(players).enumerate().last()?;
        match last.half_points? {
            2 => Some(last.players[0]),
            1 if earlier + 1 < MOST_GAMES => None,
            _ => Some(last.players[1]),
        }
    }

    pub fn half_points(&self, entrant: usize) -> u32 {
        self.pairings.iter().filter_map(|one| one.half_points_of(entrant)).map(u32::from).sum()
    }

    /// A round robin's entrants from the top, each with a place that equals share. Of equal
    /// scores, that goes first which was made against the more successful (Sonneborn-Berger).
    pub fn table(&self) -> Vec<(usize, usize)> {
        let merit = |entrant: usize| {
            let mut quality = 0;
            for pairing in &self.pairings {
                let other = pairing.players[usize::from(pairing.players[0] == entrant)];
                quality += u32::from(pairing.half_points_of(entrant).unwrap_or(0))
                    * self.half_points(other);
            }
            (self.half_points(entrant), quality)
        };
        let merits = Vec::from_iter((0..self.entrants.len()).map(merit));
        let place =
            |entrant: usize| 1 + merits.iter().filter(|&&other| other > merits[entrant]).count();
        let mut table = Vec::from_iter((0..merits.len()).map(|entrant| (place(entrant), entrant)));
        table.sort();
        table
    }

    /// None until it is over.
    pub fn winners(&self) -> Vec<usize> {
        match self.bracket().last() {
            _ if self.round().is_some() => Vec::new(),
            Some(last) => last.iter().filter_map(|tie| tie.winner).collect(),
            None => self
                .table()
                .iter()
                .filter(|(place, _)| *place == 1)
                .map(|&(_, entrant)| entrant)
                .collect(),
        }
    }
}

/// By the circle method. With an odd number, whoever would meet the missing player rests.
fn round_robin(count: usize) -> Vec<Pairing> {
    let (rounds, mut pairings) = (count.next_multiple_of(2) - 1, Vec::new());
    for round in 0..rounds {
        for step in 0..=rounds / 2 {
            let first = (round + step) % rounds;
            let second = if step == 0 { rounds } else { (round + rounds - step) % rounds };
            let is_swapped = if step == 0 { round % 2 == 1 } else { step % 2 == 1 };
            let players = if is_swapped { [second, first] } else { [first, second] };
            if second < count {
                pairings.push(Pairing { round, players, attempts: 0, half_points: None });
            }
        }
    }
    pairings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn begun(format: Format, count: usize) -> Competition {
        Competition::new(format, vec![Competitor::Host; count], None, String::new())
    }

    fn finish(competition: &mut Competition, white_gets: impl Fn([usize; 2]) -> u8) {
        while let Some(&number) = competition.open_pairings().first() {
            assert_eq!(competition.winners(), [0; 0]);
            competition.record(number, white_gets(competition.pairings[number].players));
        }
    }

    fn stronger_wins([white, black]: [usize; 2]) -> u8 {
        2 * u8::from(white < black)
    }

    #[test]
    fn in_a_round_robin_all_meet_once_and_colours_are_even() {
        for count in FEWEST_ENTRANTS..=Format::RoundRobin.most_entrants() {
            let mut competition = begun(Format::RoundRobin, count);
            for entrant in 0..count {
                let own = competition.pairings.iter().filter(|one| one.players.contains(&entrant));
                assert!(own.clone().map(|one| one.round).is_sorted_by(|one, next| one < next));
                let whites = own.filter(|one| one.players[0] == entrant).count();
                assert!((2 * whites).abs_diff(count - 1) <= 1, "{count} {entrant} {whites}");
                assert!(
                    (0..entrant)
                        .all(|other| competition.games_between([entrant, other]).count() == 1)
                );
            }
            finish(&mut competition, stronger_wins);
            assert_eq!(competition.table(), Vec::from_iter((1..).zip(0..count)));
        }
        let mut drawn = begun(Format::RoundRobin, 3);
        finish(&mut drawn, |_| 1);
        assert_eq!(drawn.winners(), [0, 1, 2]);
    }

    #[test]
    fn a_knockout_has_one_winner_even_if_every_game_is_drawn() {
        for count in FEWEST_ENTRANTS..=Format::Knockout.most_entrants() {
            let (mut seeded, mut drawn) =
                (begun(Format::Knockout, count), begun(Format::Knockout, count));
            finish(&mut seeded, stronger_wins);
            assert_eq!((seeded.winners(), seeded.games_played()), (vec![0], count - 1));
            assert_eq!(seeded.bracket().last().unwrap()[0].players, [Some(0), Some(1)]);
            finish(&mut drawn, |_| 1);
            assert_eq!(drawn.games_played(), MOST_GAMES * (count - 1));
            assert_eq!(drawn.winners(), [drawn.pairings.last().unwrap().players[1]]);
        }
    }
}
