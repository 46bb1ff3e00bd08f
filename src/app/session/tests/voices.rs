use std::collections::HashSet;

use super::*;
use crate::engine::persona::{Occasion, Personality};

#[test]
fn over_ten_games_and_restarts_nothing_is_said_twice_and_greetings_fit_the_record() {
    let (machine, lines) = (Machine::new(), Personality::named("Napoleon").unwrap().lines);
    let mut said = HashSet::new();
    for losses in 0..10 {
        let mut program = machine.start();
        program.new_game(setup(Seat::You, character("napoleon"), ""));
        program.play("e4 a3");
        program.command(Command::Resign).unwrap();
        let remarks =
            Vec::from_iter(program.game().nodes.into_iter().flat_map(|node| node.remarks));
        let fitting = match losses {
            0 => vec![Occasion::Greeting, Occasion::FirstMeeting],
            1 | 2 => vec![Occasion::Greeting, Occasion::AfterWin],
            _ => vec![Occasion::Greeting, Occasion::AfterWin, Occasion::Streak],
        };
        assert!(
            fitting.iter().any(|occasion| lines[occasion].contains(&remarks[0].text)),
            "{remarks:?}"
        );
        assert!(remarks.len() >= 2 && remarks.into_iter().all(|remark| said.insert(remark.text)));
    }
    assert!(lines[&Occasion::Streak].iter().any(|line| said.contains(line)));
}
