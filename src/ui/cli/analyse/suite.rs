//! Prints the results of a test suite.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::verdict;
use crate::{
    chess::{board::Move, game::san, text::excerpt},
    coach::analysis::{Attempt, solve_suite},
    engine::search::Limits,
    ui::cli::{
        Done,
        failure::note,
        input::Input,
        json::{line, uci_moves},
        progress::ProgressDisplay,
    },
};

pub(super) fn score(input: Input, limits: &Limits, json: bool) -> Done {
    let (mut progress, mut good, mut bad, mut asked, mut solved) =
        (ProgressDisplay::new(), 0, 0, 0, 0);
    solve_suite(input.reader, limits, |attempt| {
        progress.show("Positions analysed:", good + bad + 1, None);
        progress.aside(|| match attempt {
            Err(problem) => {
                bad += 1;
                note(&format!("error: {}: {problem}", input.name));
                Ok(())
            }
            Ok(attempt) => {
                good += 1;
                asked += usize::from(attempt.is_solved().is_some());
                solved += usize::from(attempt.is_solved() == Some(true));
                writeln!(
                    io::stdout(),
                    "{}",
                    if json { line(&describe(&attempt)) } else { tell(&attempt) }
                )
            }
        })
    })?;
    drop(progress);
    let total = format!("Solved {solved} of {asked}");
    match asked {
        0 => {}
        _ if json => note(&total),
        _ => writeln!(io::stdout(), "{total}")?,
    }
    verdict(&input.name, "position", good, bad)
}

fn tell(attempt: &Attempt) -> String {
    let problem = &attempt.problem;
    let listed = |code: &str, moves: &[Move]| {
        let moves: Vec<String> = moves.iter().map(|&mv| san(&problem.position, mv)).collect();
        (!moves.is_empty()).then(|| format!("{code} {}", moves.join(" ")))
    };
    let asked = [
        listed("bm", &problem.best),
        listed("am", &problem.avoid),
        problem.mate.map(|moves| format!("dm {moves}")),
    ];
    let (mv, score) = attempt.found.as_ref().map_or(("(none)".into(), String::new()), |line| {
        (san(&problem.position, line.moves[0]), line.score.to_string())
    });
    let row = format!(
        "{:15} {:7}{mv:8}{score:>7}  {}",
        problem.id.as_deref().map_or(format!("line {}", attempt.number), excerpt),
        attempt.is_solved().map_or("", |is_solved| if is_solved { "solved" } else { "missed" }),
        asked.into_iter().flatten().collect::<Vec<_>>().join("; ")
    );
    row.trim_end().into()
}

fn describe(attempt: &Attempt) -> Value {
    let (problem, found) = (&attempt.problem, attempt.found.as_ref());
    let chess960 = problem.position.needs_chess960();
    json!({
        "line": attempt.number,
        "id": problem.id,
        "fen": problem.position.to_string(),
        "move": found.map(|line| line.moves[0].uci(chess960)),
        "score": found.map(|line| line.score),
        "pv": uci_moves(found.map_or(&[], |line| &line.moves), chess960),
        "bm": uci_moves(&problem.best, chess960),
        "am": uci_moves(&problem.avoid, chess960),
        "dm": problem.mate,
        "solved": attempt.is_solved(),
    })
}
