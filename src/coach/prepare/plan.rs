//! A finished plan, and the words for it.

use serde::{Deserialize, Serialize};

use super::{Opponent, opponent::Source, planner::Decision};
use crate::{
    chess::{
        board::{Color, Position},
        game::{Game, numbered_line},
        openings::Opening,
        pgn::Record,
        text::counted,
    },
    coach::repertoire::{Repertoire, RepertoireError, state_side},
};

/// The lines that a person is shown first.
const CHIEF_LINES: usize = 5;
/// A trap is a reply of this share that gives away this many points, and leaves the player this many.
const TRAP_SHARE: f32 = 0.1;
const TRAP_GIFT: f32 = 8.0;
const TRAP_CHANCE: f32 = 60.0;
/// The mark `?`.
const MISTAKE: u8 = 2;
/// A score over fewer games than the first is not worth quoting, and than the second, believing.
const QUOTABLE_GAMES: u32 = 3;
const TELLING_GAMES: u32 = 20;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Plan {
    /// The player's.
    pub side: Color,
    /// Whom it is against, and what it rests on.
    pub summary: String,
    /// All of it, the lines that matter most first. No position has two moves of the player's.
    pub lines: Vec<PlannedLine>,
    /// One game, with the lines as variations and their evidence as comments.
    pub pgn: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct PlannedLine {
    /// It ends with a move of the player's.
    pub game: Game,
    pub opening: Option<String>,
    /// Of the games in which the player follows the plan, those that go all this way; from 0 to 1.
    pub share: f32,
    /// The opponent's real games that reached its end, and their score there in percent.
    pub games: u32,
    pub score: Option<f32>,
    /// The player's winning chance at its end, in percent.
    pub chance: f32,
    pub evidence: String,
    pub trap: Option<String>,
}

impl Decision<'_> {
    fn chance(&self) -> f32 {
        self.node.best - self.choice.loss
    }

    /// Whether the reply that leads here falls into a trap.
    fn is_trap(&self, all: &[Self]) -> bool {
        let gift = self.parent.map_or(0.0, |parent| self.chance() - all[parent].chance());
        self.odds >= TRAP_SHARE && gift >= TRAP_GIFT && self.chance() >= TRAP_CHANCE
    }

    /// How often they make the reply that leads here; `None` before White's first move.
    fn frequency(&self, opponent: &Opponent) -> Option<String> {
        let (position, reply) = self.game.recent_move(1)?;
        let known = opponent.known_moves(position);
        let count = known.iter().find(|&&(mv, _)| mv == reply).map(|&(_, count)| count);
        let (total, odds) =
            (known.iter().map(|&(_, count)| count as usize).sum(), percent(self.odds));
        Some(match (opponent.source, count) {
            (Source::Games, Some(count)) => {
                format!("played in {count} of {}", counted(total, "game"))
            }
            (Source::Games, None) => format!("about {odds} likely, by the clone"),
            (Source::Character, Some(_)) => format!("about {odds} likely, by the book"),
            _ => format!("about {odds} likely"),
        })
    }

    fn trap(&self, opponent: &Opponent) -> Option<String> {
        let [answer, reply] = [0, 1].map(|back| {
            self.game.recent_move(back).map(|(position, mv)| numbered_line(position, &[mv]))
        });
        Some(format!(
            "Trap: {}? ({}) runs into {}, with a winning chance of {:.0}%.",
            reply?,
            self.frequency(opponent)?,
            answer?,
            self.chance()
        ))
    }
}

fn percent(share: f32) -> String {
    format!("{:.*}%", usize::from(share < 0.0095), 100.0 * share)
}

/// The decisions that lead to one, from itself back to the first.
fn ancestry(all: &[Decision], last: usize) -> Vec<usize> {
    std::iter::successors(Some(last), |&place| all[place].parent).collect()
}

/// What their real games say of a line.
fn experience(game: &Game, opponent: &Opponent) -> Option<String> {
    let tallies = Vec::from_iter(game.positions().iter().map(|at| opponent.games.tally(at)));
    let ply = tallies.iter().rposition(|tally| tally.finished() >= QUOTABLE_GAMES)?;
    let last = numbered_line(&game.positions()[ply.checked_sub(1)?], &[game.moves()[ply - 1]]);
    let doubt =
        if tallies[ply].finished() < TELLING_GAMES { ", which is too few to go by" } else { "" };
    Some(format!(
        "After {last}, {} scored {}{doubt}.",
        opponent.name,
        tallies[ply].text(opponent.side)?
    ))
}

impl PlannedLine {
    fn of(all: &[Decision], last: usize, opponent: &Opponent) -> Self {
        let (decision, game) = (&all[last], all[last].game.clone());
        let tally = opponent.games.tally(game.position());
        let outlook = format!(
            "About {} of games go all this way, and leave you a winning chance of {:.0}%.",
            percent(decision.reach),
            decision.chance()
        );
        let path = ancestry(all, last).into_iter().rev().map(|place| &all[place]);
        let guessed = path.clone().filter_map(|one| one.game.recent_move(1)).find(|(at, reply)| {
            opponent.source == Source::Games
                && opponent.known_moves(at).iter().all(|(known, _)| known != reply)
        });
        let guessed = guessed.map(|(at, reply)| {
            format!("From {} the replies are the clone's.", numbered_line(at, &[reply]))
        });
        let sentences = [experience(&game, opponent), guessed, Some(outlook)];
        Self {
            opening: Opening::of(&game).map(|opening| opening.name.into()),
            share: decision.reach,
            games: tally.games,
            score: tally.score(opponent.side),
            chance: decision.chance(),
            evidence: Vec::from_iter(sentences.into_iter().flatten()).join(" "),
            trap: path.filter(|one| one.is_trap(all)).find_map(|one| one.trap(opponent)),
            game,
        }
    }
}

fn summary(decisions: &[Decision], opponent: &Opponent) -> String {
    let (Opponent { name, side, rating, .. }, own) = (opponent, !opponent.side);
    let tally = opponent.games.tally(&Position::default());
    let basis = match opponent.source {
        Source::Games => format!(
            "It rests on their {} as {side}{}, and beyond them on a clone rated {rating}.",
            counted(tally.games as usize, "game"),
            tally
                .score(*side)
                .map_or(String::new(), |score| format!(", in which they scored {score:.0}%"))
        ),
        Source::Character => {
            format!("It rests on that character's book and style, rated {rating}.")
        }
        Source::People => "It rests on a model of people's moves.".into(),
    };
    let length = decisions.iter().map(|decision| decision.reach).sum::<f32>();
    format!(
        "A plan for {own} against {name}: {} to learn, of which a game will use about {length:.0}. {basis}",
        counted(decisions.len(), "move")
    )
}

impl Plan {
    pub(super) fn of(decisions: &[Decision], opponent: &Opponent) -> Self {
        let is_end = |&place: &usize| decisions.iter().all(|one| one.parent != Some(place));
        let mut ends = Vec::from_iter((0..decisions.len()).filter(is_end));
        let mut worths = Vec::from_iter(decisions.iter().map(|decision| decision.worth));
        let mut record = Record::of(&Game::default());
        let mut lines = Vec::new();
        // Each line is the one that adds most to those before it.
        while !ends.is_empty() {
            let added =
                |end: usize| ancestry(decisions, end).iter().map(|&at| worths[at]).sum::<f32>();
            ends.sort_by(|&left, &right| added(left).total_cmp(&added(right)));
            let end = ends.remove(ends.len() - 1);
            ancestry(decisions, end).into_iter().for_each(|place| worths[place] = 0.0);
            let line = PlannedLine::of(decisions, end, opponent);
            record.line.add(line.game.moves());
            if let Some(last) = record.line.move_mut(line.game.moves()) {
                last.comments.push(line.evidence.clone());
            }
            lines.push(line);
        }
        for decision in decisions {
            let moves = decision.game.moves();
            let Some(reply) = record.line.move_mut(&moves[..moves.len() - 1]) else { continue };
            if decision.is_trap(decisions) {
                reply.nags.push(MISTAKE);
                reply.comments.extend(decision.trap(opponent));
            } else {
                reply.comments.extend(decision.frequency(opponent));
            }
        }
        let (side, summary) = (!opponent.side, summary(decisions, opponent));
        record.line.comments.push(summary.clone());
        record.tags.set("Event", format!("Preparation against {}", opponent.name));
        record.tags.set(&opponent.side.to_string(), &opponent.name);
        state_side(&mut record, side);
        Self { side, summary, lines, pgn: record.to_string() }
    }

    /// The few lines to show first.
    pub fn chief_lines(&self) -> &[PlannedLine] {
        &self.lines[..self.lines.len().min(CHIEF_LINES)]
    }

    /// The summary and the chief lines, as paragraphs.
    pub fn text(&self) -> Vec<String> {
        let mut text = vec![self.summary.clone()];
        for line in self.chief_lines() {
            let moves = numbered_line(&line.game.positions()[0], line.game.moves());
            text.push(String::new());
            text.push(
                line.opening.as_ref().map_or(moves.clone(), |name| format!("{moves} ({name})")),
            );
            text.extend(
                [&line.evidence].into_iter().chain(&line.trap).map(|words| format!("  {words}")),
            );
        }
        text
    }

    /// The player's move in a position, by whatever order that was reached.
    #[cfg(any(test, feature = "training"))]
    pub fn choice(&self, position: &Position) -> Option<crate::chess::board::Move> {
        let mut steps =
            self.lines.iter().flat_map(|line| line.game.positions().iter().zip(line.game.moves()));
        steps
            .find(|(at, _)| at.hash() == position.hash() && at.turn() == self.side)
            .map(|(_, &mv)| mv)
    }

    /// To drill its lines, to see where a game left it, or to merge it into one's own.
    pub fn repertoire(&self) -> Result<Repertoire, RepertoireError> {
        Repertoire::try_from(self.pgn.clone())
    }
}
