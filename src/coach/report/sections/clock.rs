//! The section on the clock.

use crate::{
    chess::text::counted,
    coach::{
        library::Filter,
        report::{
            Report, Weakness,
            digest::{EASY, SHORT_OF_TIME, SLOW_MOVES},
            sheet::{Figure, Row, Section},
        },
    },
};

const FEW_MOVES: usize = 30;

fn share(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

impl Report {
    pub(super) fn clock(&self) -> Option<Section> {
        let time = self.time.as_ref()?;
        let mut section = Section::new("The clock", &["What", "Times"]);
        section.sentences.push(format!(
            "Time ran short in {} of {} with clocks, and {} lost on time.",
            time.games_in_trouble,
            counted(time.games_with_clocks, "game"),
            match time.losses_on_time {
                0 => "none was".into(),
                1 => "1 was".into(),
                count => format!("{count} were"),
            }
        ));
        if time.moves_in_trouble.min(time.other_moves) >= FEW_MOVES {
            section.sentences.push(format!(
                "Short of time, {:.0}% of {} moves were mistakes or blunders; otherwise, after the opening, {:.0}%.",
                share(time.errors_in_trouble, time.moves_in_trouble),
                time.moves_in_trouble,
                share(time.other_errors, time.other_moves)
            ));
        } else if time.moves_in_trouble > 0 {
            section
                .sentences
                .push("That leaves too few moves to tell whether it costs anything.".into());
        }
        if time.timed_errors > 0 {
            section.sentences.push(format!(
                "Of {} made with time in hand, {} took at most a quarter of the time that the clock allowed for a move.",
                counted(time.timed_errors, "mistake"),
                time.rushed_errors
            ));
        }
        if time.timed_moves >= FEW_MOVES && time.timed_seconds > 0.0 {
            section.sentences.push(format!(
                "Easy moves, which {:.0}% of people or more would play, were {:.0}% of the moves and took {:.0}% of the time.",
                100.0 * EASY,
                share(time.easy_moves, time.timed_moves),
                100.0 * time.easy_seconds / time.timed_seconds
            ));
        }
        let rushing = Weakness::Rushing.name();
        for (name, count) in [
            (rushing, time.rushed_errors),
            (SLOW_MOVES, time.slow_easy_moves),
            (SHORT_OF_TIME, time.games_in_trouble),
            (Weakness::TimeTrouble.name(), time.errors_in_trouble),
            (Weakness::Flagging.name(), time.losses_on_time),
        ] {
            let cells = vec![name.into(), count.to_string()];
            section.rows.extend((count > 0).then(|| Row {
                cells,
                bar: None,
                games: Filter::finding(name),
            }));
        }
        let kinds = [("A critical move", rushing), ("An easy move", SLOW_MOVES)];
        for (found, (what, finding)) in self.clock_examples.iter().zip(kinds) {
            let Some((seconds, example)) = found else { continue };
            let heading = match seconds.round() as usize {
                0 => format!("{what}, made at once"),
                seconds => format!("{what}, made in {}", counted(seconds, "second")),
            };
            section.figures.push(Figure::new(heading, example, finding));
        }
        Some(section)
    }
}
