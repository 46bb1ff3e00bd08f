//! Prints what is known about one position.

use std::{
    io::{self, Write},
    sync::Arc,
};

use serde_json::{Map, Value, json};

use crate::{
    chess::{
        board::Move,
        game::{Game, numbered_line, san},
        text::printable,
    },
    coach::{
        analysis::{CelebrityMove, HumanMove, Insight},
        study::Players,
    },
    engine::{human::MoveOdds, persona::Personality, search::Limits},
    ui::cli::{
        Done, Failure,
        json::{rounded, uci_moves},
    },
};

const PLIES_SHOWN: usize = 10;
/// The text leaves out a personality's moves that are less likely.
const LEAST_SHOWN: f64 = 0.005;

pub(super) struct Request {
    pub game: Game,
    pub chess960: bool,
    pub rating: u32,
    pub lines: usize,
    pub personality: Option<Arc<Personality>>,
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

    /// The personality's name, and its odds for every move.
    fn own_odds(&self) -> Option<(&str, Vec<MoveOdds>)> {
        let name = self.personality.as_ref()?.name();
        Some((name, Players::new(self.personality.clone()).odds(&self.game, self.rating)))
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
        if let Some((name, table)) = self.own_odds() {
            text.push(format!("\nWhat {} plays at {}", printable(name), self.rating));
            for odds in table.iter().filter(|odds| odds.probability > LEAST_SHOWN) {
                text.push(format!("{:>7}  {}", percent(odds.probability), san(position, odds.mv)));
            }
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
        let mut answer = json!({
            "fen": position.to_string(),
            "lines": Value::from_iter(lines),
            "elo": self.rating,
            "human": Value::from_iter(human),
            "celebrities": Map::from_iter(insight.celebrities.iter().map(|&CelebrityMove { name, mv }| (name.into(), uci(mv).into()))),
        });
        if let Some((name, table)) = self.own_odds() {
            let moves = table.iter().map(|&MoveOdds { mv, probability }| {
                json!({ "move": uci(mv), "san": san(position, mv), "probability": rounded(probability, 4) })
            });
            answer["personality"] = json!({ "name": name, "moves": Value::from_iter(moves) });
        }
        answer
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
