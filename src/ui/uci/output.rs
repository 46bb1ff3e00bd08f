//! What the engine says.

use std::io::{self, Write};

use vampirc_uci::{
    Serializable, UciInfoAttribute as Info, UciMessage, UciMove, UciPiece, UciSquare,
};

use crate::{
    chess::{
        board::{Color, Move, Position, Square},
        text::printable,
    },
    engine::{
        eval::wdl,
        search::{Heartbeat, Report, Score},
    },
};

/// What is left of Lichess's 140 characters beside the figures in the answer to `!eval`.
const MAX_BILLING: usize = 48;

/// How the client wants things written.
#[derive(Clone, Copy, Default)]
pub(super) struct Notation {
    pub chess960: bool,
    pub shows_wdl: bool,
}

pub(super) struct Remark {
    pub speaker: String,
    pub text: String,
}

pub(super) fn send(message: &UciMessage) {
    send_text(message.serialize().trim_end());
}

pub(super) fn send_text(text: &str) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{text}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        // Nobody is listening any more.
        std::process::exit(0);
    }
}

pub(super) fn inform(text: &str) {
    send(&UciMessage::info_string(printable(text)));
}

/// lichess-bot shows this string, and no other, in its answer to `!eval`.
pub(super) fn send_billing(name: &str, latest_remark: Option<&Remark>) {
    let latest = latest_remark.filter(|remark| remark.speaker == name);
    let text = latest.map_or(name.into(), |remark| format!("{name} - {}", remark.text));
    let lines = textwrap::wrap(&text, MAX_BILLING - "...".len());
    let text = if text.chars().count() > MAX_BILLING {
        lines[0].chars().take(MAX_BILLING - 3).collect::<String>() + "..."
    } else {
        text
    };
    inform(&format!("lichess-bot-source:{text}"));
}

impl Notation {
    pub fn send_report(self, report: &Report, position: &Position) {
        let any = |name: &str, value: String| Info::Any(name.into(), value);
        if report.lines.is_empty() {
            let score = if position.in_check() { Score::MATED } else { Score(0) };
            send(&UciMessage::Info(vec![Info::Depth(0), score_info(score)]));
        }
        for (line, number) in report.lines.iter().zip(1..) {
            let mut parts = vec![
                Info::Depth(line.depth as u8),
                Info::SelDepth(report.deepest_ply as u8),
                Info::MultiPv(number),
                score_info(line.score),
            ];
            if self.shows_wdl {
                parts.push(any(
                    "wdl",
                    wdl(line.score.0, position).map(|share| share.to_string()).join(" "),
                ));
            }
            parts.extend([
                Info::Nodes(report.nodes),
                Info::Nps((report.nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64),
                Info::HashFull(report.table_fullness),
                Info::TbHits(report.tablebase_hits),
                any("time", report.elapsed.as_millis().to_string()),
                Info::Pv(line.moves.iter().map(|&mv| self.spell(mv)).collect()),
            ]);
            send(&UciMessage::Info(parts));
        }
    }

    pub fn send_heartbeat(self, heartbeat: Heartbeat) {
        let Heartbeat { depth, mv, number, nodes, elapsed, table_fullness } = heartbeat;
        send(&UciMessage::Info(vec![
            Info::Depth(depth as u8),
            Info::CurrMove(self.spell(mv)),
            Info::Any("currmovenumber".into(), number.to_string()),
            Info::Nodes(nodes),
            Info::Nps((nodes as f64 / elapsed.as_secs_f64()) as u64),
            Info::HashFull(table_fullness),
            Info::Any("time".into(), elapsed.as_millis().to_string()),
        ]));
    }

    /// Sends the first move of a line as the answer, and its second as the one to ponder on.
    pub fn send_answer(self, line: &[Move]) {
        match line {
            [] => send_text("bestmove 0000"),
            [best, rest @ ..] => send(&UciMessage::BestMove {
                best_move: self.spell(*best),
                ponder: rest.first().map(|&mv| self.spell(mv)),
            }),
        }
    }

    fn spell(self, mv: Move) -> UciMove {
        let square = |square: Square| UciSquare::from(square.file_letter(), square.rank() + 1);
        let roles =
            [UciPiece::Pawn, UciPiece::Knight, UciPiece::Bishop, UciPiece::Rook, UciPiece::Queen];
        UciMove {
            from: square(mv.from()),
            to: square(mv.uci_target(self.chess960)),
            promotion: mv.promotion().map(|role| roles[role.index()]),
        }
    }
}

fn score_info(score: Score) -> Info {
    let mate = score.mate().map(|moves| moves as i8);
    Info::Score {
        cp: mate.is_none().then_some(score.0),
        mate,
        lower_bound: None,
        upper_bound: None,
    }
}

pub(super) fn send_diagram(position: &Position) {
    send_text(&format!(
        "{}\n\nFen: {position}\nKey: {:016X}",
        position.diagram(Color::White),
        position.hash()
    ));
}
