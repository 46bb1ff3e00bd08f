//! Prints what is known about one position.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::{
    chess::{
        board::Move,
        game::{Game, numbered_line, san},
    },
    coach::analysis::{CelebrityMove, HumanMove, Insight},
    engine::{human::MoveOdds, search::Limits},
    ui::cli::{
        Done, Failure,
        json::{rounded, uci_moves},
    },
};

const PLIES_SHOWN: usize = 10;

pub(super) struct Request {
    pub game: Game,
    pub chess960: bool,
    pub rating: u32,
    pub lines: usize,
}

impl Request {
    pub fn answer(&self, limits: &Limits, json: bool) -> Done {
        if !self.game.position().has_legal_move() {
            return Err(Failure::no_move(&self.game));
        }
        let insight = Insight::of(&self.game, limits, self.lines, self.rating);
        let text =
            if json { self.describe(&insight).to_string() } else { self.tell(&insight).join("\n") };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    fn tell(&self, insight: &Insight) -> Vec<String> {
        let position = self.game.position();
        let mut text = vec![format!(
            "Best lines, scored for {} (depth {})",
            position.turn(),
            insight.lines[0].depth
        )];
        for line in &insight.lines {
            text.push(format!(
                "{:>7}  {}",
                line.score,
                numbered_line(position, &line.moves[..line.moves.len().min(PLIES_SHOWN)])
            ));
        }
        text.push(format!("\nWhat people rated {} play", self.rating));
        for &HumanMove { odds: MoveOdds { mv, probability }, score } in &insight.human_moves {
            text.push(format!("{:>7}  {:8}{score:>6}", percent(probability), san(position, mv)));
        }
        text.push("\nWhat the celebrities choose".into());
        let mut camps: Vec<(Move, Vec<&str>)> = Vec::new();
        for &CelebrityMove { name, mv } in &insight.celebrities {
            match camps.iter_mut().find(|(known, _)| *known == mv) {
                Some((_, names)) => names.push(name),
                None => camps.push((mv, vec![name])),
            }
        }
        camps.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
        text.extend(
            camps
                .iter()
                .map(|(mv, names)| format!("{:>7}  {}", san(position, *mv), names.join(", "))),
        );
        text
    }

    fn describe(&self, insight: &Insight) -> Value {
        let (position, uci) = (self.game.position(), |mv: Move| mv.uci(self.chess960));
        let lines = insight.lines.iter().map(|line| {
            let (mv, pv) = (line.moves[0], uci_moves(&line.moves, self.chess960));
            json!({ "move": uci(mv), "san": san(position, mv), "score": line.score, "pv": pv, "depth": line.depth })
        });
        let human = insight.human_moves.iter().map(|&HumanMove { odds: MoveOdds { mv, probability }, score }| {
            json!({ "move": uci(mv), "san": san(position, mv), "probability": rounded(probability, 4), "score": score })
        });
        json!({
            "fen": position.to_string(),
            "lines": Value::from_iter(lines),
            "elo": self.rating,
            "human": Value::from_iter(human),
            "celebrities": Map::from_iter(insight.celebrities.iter().map(|&CelebrityMove { name, mv }| (name.into(), uci(mv).into()))),
        })
    }
}

/// A share that is rounded never reads as none or all, unless it is.
fn percent(share: f64) -> String {
    match 100.0 * share {
        ..=0.5 => "<1%".into(),
        99.5..100.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}
