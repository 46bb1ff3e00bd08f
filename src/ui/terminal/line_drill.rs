//! Exercises line by line, for scripts and screen readers.

use std::io;

use super::{
    console::advise,
    drill_input::{DrillInput, send},
    line_io::Lines,
};
use crate::app::{
    DrillCommand,
    view::{DrillView, Page},
};

/// Runs the drill in view until all exercises are done, or `quit`, or the end of input.
pub(super) fn run(lines: &mut Lines) -> io::Result<()> {
    lines.say(DrillInput::HELP)?;
    let (mut is_posed, mut awaits_feedback) = (false, false);
    loop {
        lines.say_notices()?;
        let view = lines.connection.view();
        let Page::Drill(drill) = &view.page else { return Ok(()) };
        if view.is_busy && !lines.is_hung_up {
            lines.wait()?;
            continue;
        }
        if std::mem::take(&mut awaits_feedback) {
            lines.say(&drill.feedback)?;
        }
        if drill.is_finished || lines.is_hung_up {
            return lines.say(&drill.summary);
        }
        if drill.legal_moves.is_empty() {
            send(lines.connection, drill, DrillCommand::Next).map_err(io::Error::other)?;
            is_posed = false;
            continue;
        }
        if !std::mem::replace(&mut is_posed, true) {
            lines.say(&exercise(drill))?;
        }
        if lines.has_ended() {
            return lines.say(&drill.summary);
        }
        let Some(line) = lines.poll()? else { continue };
        match DrillInput::parse(&line) {
            DrillInput::Command(command) => match send(lines.connection, drill, command) {
                Ok(()) => awaits_feedback = true,
                Err(refusal) => lines.say(&advise(&refusal))?,
            },
            DrillInput::Board => lines.say(&diagram(drill))?,
            DrillInput::Fen => lines.say(&drill.picture.fen)?,
            DrillInput::Help => lines.say(DrillInput::HELP)?,
            DrillInput::Quit => return lines.say(&drill.summary),
        }
    }
}

fn exercise(drill: &DrillView) -> String {
    // A sentence, such as an ending's idea, reads best after the task.
    let (label, note) = match &*drill.source {
        "" => (String::new(), String::new()),
        source if source.ends_with('.') && source.contains(". ") => {
            (String::new(), format!("\n{source}"))
        }
        source => (format!(" ({source})"), String::new()),
    };
    format!("\nPosition {}{label}\n{}\n{}{note}", drill.progress, diagram(drill), drill.task)
}

fn diagram(drill: &DrillView) -> String {
    drill.picture.position.diagram(drill.near)
}
