//! Round robins and knockouts: long ones between personalities, and those that people enter.

mod bout;
mod competition;
mod display;
mod ratings;
mod standings;

pub(super) use bout::Unseen;
pub(super) use competition::{Competition, Competitor, FEWEST_ENTRANTS};
pub use competition::{Entries, Format};
pub use ratings::Estimate;
pub use standings::Standings;

use crate::{
    chess::{
        game::Game,
        pgn::{GameResult, Record},
    },
    engine::{controller::Settings, parallel::map_in_order, search::Limits},
};

/// A tied knockout match goes on in pairs of games, at most this many. Then the player who was
/// listed first goes through.
const TIEBREAKS: usize = 10;

pub struct Entrant {
    /// Differs from every other entrant's.
    pub name: String,
    pub settings: Settings,
}

pub struct Tournament {
    pub entrants: Vec<Entrant>,
    /// For each pairing.
    pub games: usize,
    pub limits: Limits,
    pub seed: u64,
    /// Whether players give up lost games, as people of their rating do.
    pub resigning: bool,
}

/// One game to be played.
#[derive(Clone, Copy)]
struct Bout {
    /// Counted over the whole tournament.
    number: usize,
    round: usize,
    /// White's index and Black's.
    players: [usize; 2],
}

/// A knockout match.
pub struct Tie {
    pub round: usize,
    /// The winner first.
    pub players: [usize; 2],
    pub points: [f64; 2],
}

/// Hears of each game, in order.
type Listener<'a, Failure> = &'a mut dyn FnMut(&Record) -> Result<(), Failure>;

impl Tournament {
    pub fn round_robin<Failure>(&self, listen: Listener<Failure>) -> Result<Standings, Failure> {
        let count = self.entrants.len();
        let pairs: Vec<[usize; 2]> = (0..count)
            .flat_map(|first| (first + 1..count).map(move |second| [first, second]))
            .collect();
        let mut standings = Standings::new(count);
        self.play(&pairs, self.games, None, &mut standings, listen)?;
        Ok(standings)
    }

    /// The first players listed get any byes, and meet each other last.
    pub fn knockout<Failure>(&self, listen: Listener<Failure>) -> Result<Standings, Failure> {
        let mut standings = Standings::new(self.entrants.len());
        let (mut field, mut round): (Vec<usize>, _) = ((0..self.entrants.len()).collect(), 0);
        while field.len() > 1 {
            round += 1;
            let places = field.len().next_power_of_two();
            let pairs: Vec<[usize; 2]> = (places - field.len()..places / 2)
                .map(|place| [field[place], field[places - 1 - place]])
                .collect();
            self.play(&pairs, self.games, Some(round), &mut standings, listen)?;
            for _ in 0..TIEBREAKS {
                let is_tied = |&[first, second]: &[usize; 2]| {
                    standings.points(first, second) == standings.points(second, first)
                };
                let tied: Vec<_> = pairs.iter().copied().filter(is_tied).collect();
                self.play(&tied, 2, Some(round), &mut standings, listen)?;
            }
            field.truncate(places / 2 - pairs.len());
            for [first, second] in pairs {
                let lead = standings.points(first, second) - standings.points(second, first);
                let [winner, loser] = if lead > 0.0 || lead == 0.0 && first < second {
                    [first, second]
                } else {
                    [second, first]
                };
                let points = [standings.points(winner, loser), standings.points(loser, winner)];
                standings.ties.push(Tie { round, players: [winner, loser], points });
                field.push(winner);
            }
        }
        Ok(standings)
    }

    /// Each pair plays this many games, with colours alternating.
    fn play<Failure>(
        &self,
        pairs: &[[usize; 2]],
        games: usize,
        round: Option<usize>,
        standings: &mut Standings,
        listen: Listener<Failure>,
    ) -> Result<(), Failure> {
        let schedule = (0..games).flat_map(|game| {
            pairs.iter().map(move |&[first, second]| {
                let is_swapped = (game + first + second).is_multiple_of(2);
                (
                    round.unwrap_or(game + 1),
                    if is_swapped { [second, first] } else { [first, second] },
                )
            })
        });
        let bouts = schedule
            .zip(standings.games_played()..)
            .map(|((round, players), number)| Bout { number, round, players });
        map_in_order(
            bouts,
            || (),
            |(), bout| (bout, self.play_bout(bout, Game::default())),
            |(bout, record)| {
                let [white, black] = bout.players;
                match record.result {
                    GameResult::Win(side) => {
                        standings.add_win(bout.players[side.index()], bout.players[(!side).index()])
                    }
                    _ => standings.add_draw(white, black),
                }
                listen(&record)
            },
        )
    }
}
