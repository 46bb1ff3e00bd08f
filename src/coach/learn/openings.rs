//! Counts a player's repertoire.

use std::{cmp::Reverse, collections::HashMap};

use super::{PlayedGame, Progress};
use crate::{
    chess::{
        board::{Color, Move, Position},
        game::Game,
    },
    engine::{parallel::for_each_in_order, persona::Repertoire, search::Searcher},
};

const PLIES: usize = 24;
/// For each colour. Rare moves are left out until the lines are this few.
const MAX_LINES: usize = 250;
/// With fewer games of a colour, their first few moves count even if played only once.
const FEW_GAMES: usize = 20;
const FIRST_PLIES: usize = 6;
/// A move that scores less at this depth loses by force. Sound gambits stay well above.
const LOSING: i32 = -150;
const DEPTH: i32 = 9;

/// A move in the position with this hash.
type Choice = (u64, Move);
type Lines<'a> = Vec<(&'a [Move], u32)>;

pub(super) struct Counted {
    pub repertoire: Repertoire,
    /// The losing moves that were left out of it.
    pub unsound_moves: usize,
}

pub(super) fn count(games: &[PlayedGame], progress: Progress) -> Counted {
    let (mut repertoire, mut unsound) = (Repertoire::default(), 0);
    for side in Color::ALL {
        let lines: Lines = (games.iter().filter(|game| game.side == side))
            .map(|game| (&game.moves[..game.moves.len().min(PLIES)], 1))
            .collect();
        let lines = habitual(side, &lines);
        let losing = losing_choices(side, &lines, progress);
        unsound += losing.len();
        for (line, weight) in cut(side, &lines, |_, choice| !losing.contains(&choice)) {
            repertoire.add(side, line.to_vec(), weight);
        }
    }
    Counted { repertoire, unsound_moves: unsound }
}

/// This side's choices in a line, each with its ply.
fn choices(side: Color, line: &[Move]) -> impl Iterator<Item = (usize, Choice)> {
    let steps = line.iter().scan(Position::default(), |position, &mv| {
        let hash = position.hash();
        position.make(mv);
        Some((hash, mv))
    });
    steps.enumerate().skip(side.index()).step_by(2)
}

/// Ends each line before the first choice that is not kept, and joins equal lines.
fn cut<'a>(side: Color, lines: &Lines<'a>, keeps: impl Fn(usize, Choice) -> bool) -> Lines<'a> {
    let mut weights: HashMap<&[Move], u32> = HashMap::new();
    for &(line, weight) in lines {
        if let Some((ply, _)) =
            choices(side, line).take_while(|&(ply, choice)| keeps(ply, choice)).last()
        {
            *weights.entry(&line[..=ply]).or_default() += weight;
        }
    }
    let mut lines: Lines = weights.into_iter().collect();
    lines.sort_by_cached_key(|&(line, weight)| {
        (Reverse(weight), line.iter().map(|mv| mv.bits()).collect::<Vec<_>>())
    });
    lines
}

fn habitual<'a>(side: Color, games: &Lines<'a>) -> Lines<'a> {
    let mut counts: HashMap<Choice, u32> = HashMap::new();
    for (_, choice) in games.iter().flat_map(|(line, _)| choices(side, line)) {
        *counts.entry(choice).or_default() += 1;
    }
    let is_free = |ply| games.len() < FEW_GAMES && ply < FIRST_PLIES;
    let (mut lines, mut least) = (games.clone(), 2);
    loop {
        lines = cut(side, &lines, |ply, choice| counts[&choice] >= least || is_free(ply));
        if lines.len() <= MAX_LINES {
            return lines;
        }
        least += 1 + least / 8;
    }
}

fn losing_choices(side: Color, lines: &Lines, progress: Progress) -> Vec<Choice> {
    let mut routes: HashMap<Choice, &[Move]> = HashMap::new();
    for &(line, _) in lines {
        choices(side, line)
            .for_each(|(ply, choice)| _ = routes.entry(choice).or_insert(&line[..ply]));
    }
    let loses = |searcher: &mut Searcher, (&choice, route): (&Choice, &&[Move])| {
        let mut game = Game::default();
        route.iter().for_each(|&mv| game.push(mv));
        searcher.clear();
        (searcher.score_move(&game, choice.1, DEPTH).0 < LOSING).then_some(choice)
    };
    let (mut losing, mut done) = (Vec::new(), 0);
    for_each_in_order(
        routes.iter(),
        || Searcher::new(1024),
        loses,
        |choice| {
            losing.extend(choice);
            done += 1;
            progress("Checking the openings", done, routes.len());
        },
    );
    losing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn habits_are_counted_and_a_losing_move_is_dropped() {
        let played = |side, line| PlayedGame {
            side,
            moves: Game::of("", line).moves().to_vec(),
            rating: None,
        };
        let mut games = vec![played(Color::White, "e4 e5 Qh5 Nc6 Qxe5+ Nxe5 d4"); 3];
        games.extend([played(Color::White, "d4 d5"), played(Color::Black, "c4 g6")]);
        let Counted { repertoire, unsound_moves: unsound } = count(&games, &mut |_, _, _| {});
        let expected = |line, weight| (Game::of("", line).moves().to_vec(), weight);
        assert_eq!(repertoire.lines(Color::White), [expected("e4 e5 Qh5", 3), expected("d4", 1)]);
        assert_eq!(repertoire.lines(Color::Black), [expected("c4 g6", 1)]);
        assert_eq!(unsound, 2);
    }
}
