//! The arguments of `go`.

use std::{num::IntErrorKind, time::Duration};

use crate::{
    chess::{board::Color, text::excerpt},
    engine::search::{Clock, Limits},
};

const NUMBERED: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];
const PLAIN: [&str; 3] = ["searchmoves", "ponder", "infinite"];
/// For a `go` whose only limits could not be read.
const FALLBACK: Duration = Duration::from_secs(1);

#[derive(Debug, Default, PartialEq)]
pub(super) struct Go {
    /// In the order of [`NUMBERED`].
    numbers: [Option<u64>; NUMBERED.len()],
    pub infinite: bool,
    pub ponder: bool,
    pub moves: Vec<String>,
    pub problems: Vec<String>,
}

impl Go {
    pub fn parse(arguments: &str) -> Self {
        let mut go = Self::default();
        let is_keyword = |word: &&str| {
            NUMBERED.iter().chain(&PLAIN).any(|keyword| keyword.eq_ignore_ascii_case(word))
        };
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut argument = || words.next_if(|word| !is_keyword(word));
            match &*word.to_ascii_lowercase() {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => go.moves.extend(std::iter::from_fn(argument).map(String::from)),
                word => {
                    match NUMBERED.iter().position(|&keyword| keyword == word) {
                        Some(index) => {
                            let text = argument().unwrap_or_default();
                            go.numbers[index] = number(text);
                            go.problems.extend(go.numbers[index].is_none().then(|| {
                                format!("go {word} needs a number, not '{}'", excerpt(text))
                            }));
                        }
                        None if go.problems.is_empty() => go
                            .problems
                            .push(format!("go: skipped the unknown word '{}'", excerpt(word))),
                        None => {}
                    }
                }
            }
        }
        go
    }

    /// The limits for this side, apart from the moves to choose among.
    pub fn limits(&self, turn: Color) -> Limits {
        let [
            white_time,
            black_time,
            white_increment,
            black_increment,
            moves_to_go,
            depth,
            nodes,
            mate,
            movetime,
        ] = self.numbers;
        let own = |white: Option<u64>, black| {
            if turn == Color::White { (white, black) } else { (black, white) }
        };
        let ((time, other_time), (increment, other_increment)) =
            (own(white_time, black_time), own(white_increment, black_increment));
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        // Given only the other side's clock, or only an increment, that is the best guide there is.
        let clock = time.or(other_time).or(increment).or(other_increment).map(|remaining| Clock {
            remaining: Duration::from_millis(remaining),
            increment: Duration::from_millis(increment.unwrap_or(0)),
            moves_to_go: moves_to_go.filter(|&moves| moves > 0).map(small),
            other: other_time.map(Duration::from_millis),
            start: None,
        });
        let mut limits = Limits {
            depth: depth.map(small),
            nodes,
            movetime: movetime.map(Duration::from_millis),
            mate: mate.map(small),
            clock,
            infinite: self.infinite,
            ..Limits::NONE
        };
        if !limits.is_finite() && !self.infinite && !self.problems.is_empty() {
            limits.movetime = Some(FALLBACK);
        }
        limits
    }
}

/// Clocks can be negative or have decimals, and scripts send absurdly large limits.
fn number(text: &str) -> Option<u64> {
    match text.parse::<u64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(u64::MAX),
        Err(_) => {
            text.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as u64)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_line_is_kept() {
        let go = Go::parse(
            "searchmoves e2e4 d2d4 ponder foo wtime -5 btime 900 binc 20 depth 99999999999999999999 ",
        );
        assert!(go.ponder && go.moves == ["e2e4", "d2d4"] && go.problems.len() == 1);
        let clock = |turn| {
            go.limits(turn)
                .clock
                .map(|clock| (clock.remaining.as_millis(), clock.increment.as_millis()))
        };
        assert_eq!([clock(Color::White), clock(Color::Black)], [Some((0, 0)), Some((900, 20))]);
        assert_eq!(go.limits(Color::White).depth, Some(u32::MAX));
    }

    #[test]
    fn an_unreadable_limit_does_not_make_the_search_endless() {
        let go = Go::parse("depth six");
        assert_eq!(go.problems, ["go depth needs a number, not 'six'"]);
        assert!(go.limits(Color::White).is_finite());
    }
}
