//! Exercises line by line, for scripts and screen readers.

use std::io::{self, BufRead, Write};

use super::{drill_input::DrillInput, line_mode::next_line};
use crate::{app::play::Store, chess::text::printable, coach::Drill};

/// Runs until all exercises are done, or `quit`, or the end of input. With a store, it keeps the results.
pub(crate) fn run(
    drill: &mut Drill,
    store: &mut Option<Store>,
    input: &mut impl BufRead,
    output: &mut impl Write,
) -> io::Result<()> {
    writeln!(output, "{}", DrillInput::HELP)?;
    pose(drill, output)?;
    'lines: while let Some(text) = next_line(input, output)? {
        for line in text.split('\r').filter(|line| !line.trim().is_empty()) {
            match DrillInput::parse(line) {
                DrillInput::Quit => break 'lines,
                DrillInput::Help => writeln!(output, "{}", DrillInput::HELP)?,
                DrillInput::Board => picture(drill, output)?,
                DrillInput::Fen => writeln!(output, "{}", drill.position())?,
                other => writeln!(output, "{}", printable(&other.apply(drill).text))?,
            }
            if let Some(store) = store {
                store.keep_results(drill);
                store.take_notices().iter().try_for_each(|notice| writeln!(output, "{notice}"))?;
            }
            if !drill.is_open() {
                drill.advance();
                if drill.is_finished() {
                    break 'lines;
                }
                pose(drill, output)?;
            }
        }
    }
    let outlook = store.as_mut().and_then(Store::practice_outlook);
    writeln!(output, "{}", [drill.score_text(), outlook.unwrap_or_default()].join(" ").trim_end())
}

fn pose(drill: &Drill, output: &mut impl Write) -> io::Result<()> {
    let source = &drill.exercise().source;
    let source = if source.is_empty() { String::new() } else { format!(" ({source})") };
    writeln!(output, "\nPosition {}{source}", drill.progress())?;
    picture(drill, output)?;
    writeln!(output, "{}", drill.exercise().task())
}

fn picture(drill: &Drill, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{}", drill.position().diagram(drill.exercise().position().turn()))
}
