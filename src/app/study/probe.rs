//! What is known of the positions of a study that have been looked at, and the work on those in view.

use std::sync::Arc;

use super::{
    Study,
    inquiry::{Finding, Inquiry, Lines, Stage, StudiedMove},
    line_text,
    lines::{score_text, share_text},
};
use crate::{
    app::{
        CharacterId, Task, Ticket,
        game::picture,
        refusal::sentence,
        task::{Part, Running, Work},
        view::{EngineLine, Evaluation, Explained, MoveRow, Picture, PositionView},
    },
    chess::{
        board::{Color, Move},
        game::Game,
        openings::Opening,
        pgn::GameResult,
    },
    coach::study::{is_trap, practical_chance},
    engine::{eval::winning_chance, persona::Personality, search::Score},
};

const PROBES_KEPT: usize = 100;
/// A move is notable if it is among this many likeliest, and has this share.
const NOTABLE: usize = 5;
const NOTABLE_SHARE: f32 = 0.02;

/// Whose odds are wanted.
#[derive(Clone, PartialEq)]
pub(in crate::app) struct Audience {
    pub rating: u32,
    pub character: Option<CharacterId>,
}

struct Probe {
    moves: Vec<Move>,
    audience: Audience,
    /// Without the moves that no rule looks back to, since a line may have thousands.
    game: Game,
    picture: Picture,
    opening: Option<String>,
    lines: Lines,
    studied: Vec<StudiedMove>,
    explained: Option<Explained>,
    done: Vec<Stage>,
    running: Vec<(Stage, Running)>,
}

/// The one that was wanted last comes last.
#[derive(Default)]
pub(in crate::app) struct Probes(Vec<Probe>);

impl Probes {
    fn find(&self, moves: &[Move], audience: &Audience) -> Option<usize> {
        self.0.iter().position(|probe| probe.audience == *audience && probe.moves == moves)
    }

    fn open(&mut self, study: &Study, moves: &[Move], audience: &Audience) -> &mut Probe {
        let probe = match self.find(moves, audience) {
            Some(place) => self.0.remove(place),
            None => {
                let mut probe = Probe::new(study, moves, audience);
                if let Some(other) = self.0.iter().rfind(|other| other.moves == moves) {
                    probe.lines = other.lines.clone();
                }
                probe
            }
        };
        if self.0.len() >= PROBES_KEPT {
            self.0.remove(0);
        }
        self.0.push_mut(probe)
    }

    /// Stops all work but that on these positions, and gives what is due there.
    pub fn take_tasks(
        &mut self,
        study: &Study,
        wanted: &[(Vec<Move>, Audience)],
        nodes: Option<u64>,
        load: &dyn Fn(&CharacterId) -> Option<Arc<Personality>>,
    ) -> Vec<Task> {
        for probe in self.0.iter_mut().filter(|probe| !probe.running.is_empty()) {
            if !wanted.iter().any(|(moves, who)| probe.moves == *moves && probe.audience == *who) {
                probe.running.clear();
            }
        }
        let mut tasks = Vec::new();
        for (moves, audience) in wanted {
            let probe = self.open(study, moves, audience);
            for stage in probe.due() {
                let character =
                    audience.character.as_ref().and_then(|id| Some(Part::new(id, load(id)?)));
                let notable = probe.rows(study).into_iter().filter(|row| row.is_notable);
                let inquiry = Inquiry {
                    stage,
                    game: probe.game.clone(),
                    rating: audience.rating,
                    character,
                    first: notable.map(|row| row.uci).collect(),
                    nodes,
                };
                let (running, task) = Running::start(&study.id, Work::Study(inquiry.into()), None);
                probe.running.push((stage, running));
                tasks.push(task);
            }
        }
        tasks
    }

    pub fn accept(&mut self, ticket: &Ticket, finding: Finding) {
        for probe in &mut self.0 {
            let Some(place) = probe.running.iter().position(|(_, running)| running.has(ticket))
            else {
                continue;
            };
            match finding {
                Finding::Lines(lines) if lines.depth >= probe.lines.depth => probe.lines = lines,
                Finding::Lines(_) => {}
                Finding::Moves(studied) => probe.studied = studied,
                Finding::Explained(explained) => probe.explained = Some(*explained),
                Finding::End => probe.done.push(probe.running.remove(place).0),
            }
            return;
        }
    }

    pub fn view(
        &mut self,
        study: &Study,
        asked: Option<&str>,
        audience: &Audience,
    ) -> PositionView {
        let probe = self.open(study, &study.moves_in(asked), audience);
        let (side, outcome) = (probe.picture.turn, probe.game.outcome());
        let line = |(score, moves): &(i32, Vec<_>)| EngineLine {
            score: score_text(Score(*score), side),
            moves: moves.clone(),
        };
        PositionView {
            asked: asked.map(String::from),
            line: line_text(&probe.moves),
            picture: probe.picture.clone(),
            legal_moves: probe.picture.legal_moves(),
            status: match outcome {
                Some(outcome) if outcome.winner().is_none() => format!("Drawn by {outcome}."),
                Some(outcome) => sentence(outcome),
                None => format!("{side} to move"),
            },
            opening: probe.opening.clone(),
            evaluation: probe.evaluation(),
            lines: probe.lines.best.iter().map(line).collect(),
            depth: probe.lines.depth,
            is_deepening: probe.running.iter().any(|(stage, _)| *stage != Stage::Details),
            rating: audience.rating,
            character: audience.character.as_ref().map(CharacterId::to_string),
            moves: probe.rows(study),
            explained: probe.explained.clone(),
            book: None,
        }
    }
}

impl Probe {
    fn new(study: &Study, moves: &[Move], audience: &Audience) -> Self {
        let whole = study.game_after(moves);
        let game = recent(&whole);
        let is_over = game.outcome().is_some();
        Self {
            moves: moves.to_vec(),
            audience: audience.clone(),
            picture: picture(&game),
            opening: Opening::of(&whole).map(|opening| opening.to_string()),
            lines: Lines::default(),
            studied: Vec::new(),
            explained: None,
            done: if is_over { vec![Stage::Glance, Stage::Deepen] } else { Vec::new() },
            running: Vec::new(),
            game,
        }
    }

    fn due(&self) -> Vec<Stage> {
        let mut stages = match self.done.contains(&Stage::Glance) {
            true => vec![Stage::Details, Stage::Deepen],
            false => vec![Stage::Glance],
        };
        stages.retain(|stage| {
            !self.done.contains(stage) && self.running.iter().all(|(running, _)| running != stage)
        });
        stages
    }

    fn evaluation(&self) -> Option<Evaluation> {
        if let Some(outcome) = self.game.outcome() {
            let result = GameResult::of(outcome.winner());
            let chance = 100.0 * result.points(Color::White)? as f32;
            return Some(Evaluation { score: result.text().replace("1/2", "½"), chance });
        }
        let (&(score, _), side) = (self.lines.best.first()?, self.picture.turn);
        let chance = winning_chance(score * side.sign()).round();
        Some(Evaluation { score: score_text(Score(score), side), chance })
    }

    fn rows(&self, study: &Study) -> Vec<MoveRow> {
        let (mut rows, mut line) = (Vec::new(), [&self.moves[..], &[Move::NONE]].concat());
        for (place, one) in self.studied.iter().enumerate() {
            // The engine's own lines are searched far deeper, and no other move is better than they.
            let deep = self.lines.best.iter().find(|(_, moves)| moves[0].uci == one.uci);
            let most = self.lines.best.last().map_or(i32::MAX, |(score, _)| *score);
            let score =
                deep.map(|(score, _)| *score).or(one.prospect.map(|(own, _)| own.min(most)));
            let (score, best) =
                (score.map(Score), self.lines.best.first().map_or(0, |(best, _)| *best));
            let chances = score.zip(one.prospect).map(|(score, (own, gain))| {
                [winning_chance(score.0), practical_chance(score, Score(own), gain)]
            });
            let trap = one
                .slip
                .as_ref()
                .zip(score)
                .filter(|((after, _), own)| is_trap(Score(*after), *own, Score(best)));
            line[self.moves.len()] = self.game.position().parse_uci(&one.uci).unwrap_or(Move::NONE);
            rows.push(MoveRow {
                san: one.san.clone(),
                uci: one.uci.clone(),
                is_notable: place < NOTABLE && one.share >= NOTABLE_SHARE
                    || deep.is_some()
                    || study.record.line.known_plies(&line) == line.len(),
                share: one.share,
                share_text: share_text(one.share),
                trend: one.trend.clone(),
                score: score.map(|score| score_text(score, self.picture.turn)),
                chances: chances.map(|chances| chances.map(|chance| chance.round() as u32)),
                trap: trap.map(|((_, trap), _)| trap.clone()),
            });
        }
        rows
    }
}

/// The end of a game: all that a draw by rule can depend on.
fn recent(game: &Game) -> Game {
    const PLIES: usize = 150;
    let first = game.moves().len().saturating_sub(PLIES);
    let mut part = Game::new(game.positions()[first].clone());
    game.moves()[first..].iter().for_each(|&mv| part.push(mv));
    part
}
