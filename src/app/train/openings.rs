//! What can be said of a repertoire, and of the openings that were really played.

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Id,
        study::share_text,
        view::{DepartureRow, OpeningRow, RepertoireSheet},
    },
    chess::{
        board::{Color, Move, Position},
        game::{Game, numbered_line},
        openings::Opening,
        pgn::{GameResult, Path},
    },
    coach::{
        learn::PlayedGame,
        library::Fate,
        opening_tree::{OpeningTree, ScoredGame, WrongTurn},
        repertoire::{Leaver, Repertoire},
    },
    engine::search::Signals,
};

const LINES_SHOWN: usize = 40;
const FINDINGS_SHOWN: usize = 6;
const DEPARTURES_SHOWN: usize = 10;

/// A game from the usual start, as one player had it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Brief {
    /// In UCI notation, with spaces between.
    pub moves: String,
    pub side: Color,
    pub fate: Option<Fate>,
    /// On Lichess's scale.
    pub rating: Option<u32>,
}

impl Brief {
    pub(super) fn of(ScoredGame { played, result }: &ScoredGame) -> Self {
        let (moves, side) = (uci_line(&played.moves), played.side);
        Self { moves, side, fate: Fate::of(*result, side), rating: played.rating }
    }

    /// As far as its moves are legal.
    pub(in crate::app) fn scored(&self, plies: usize) -> ScoredGame {
        let (mut position, mut moves) = (Position::default(), Vec::new());
        for word in self.moves.split(' ').take(plies) {
            let Some(mv) = position.parse_uci(word) else { break };
            position.make(mv);
            moves.push(mv);
        }
        let result = match self.fate {
            None => GameResult::Unknown,
            Some(Fate::Drawn) => GameResult::Draw,
            Some(fate) => GameResult::Win(if fate == Fate::Won { self.side } else { !self.side }),
        };
        ScoredGame { played: PlayedGame { side: self.side, moves, rating: self.rating }, result }
    }
}

fn uci_line(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|mv| mv.uci(false))).join(" ")
}

impl OpeningRow {
    pub(super) fn of(game: &Game, sentences: impl IntoIterator<Item = String>) -> Self {
        Self {
            moves: numbered_line(&game.positions()[0], game.moves()),
            line: uci_line(game.moves()),
            fen: game.position().to_string(),
            opening: Opening::of(game).map(|opening| opening.name.into()),
            sentences: Vec::from_iter(sentences),
        }
    }
}

/// One colour's repertoire, and the profile's games with that colour.
#[derive(Deserialize, Serialize)]
pub(in crate::app) struct SurveyWork {
    pub side: Color,
    pub rating: u32,
    /// As PGN.
    pub repertoire: String,
    /// The latest first; each with its id, and the first few with a label.
    pub games: Vec<(Id, Brief)>,
    pub labels: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub(in crate::app) struct Surveyed {
    pub sheet: RepertoireSheet,
    /// The repertoire that the games amount to, as PGN.
    pub played: Option<String>,
}

impl SurveyWork {
    pub const LABELS: usize = DEPARTURES_SHOWN;

    pub fn run(self, signals: &Signals) -> Surveyed {
        let Self { side, rating, repertoire, games, labels } = self;
        let repertoire = Repertoire::try_from(repertoire).unwrap_or_else(|_| Repertoire::new(side));
        let scored = Vec::from_iter(games.iter().map(|(_, game)| game.scored(usize::MAX)));
        let tree = OpeningTree::of(&scored, side);
        let habits = tree.habits(side).into_iter();
        let turns = WrongTurn::earliest(
            habits.filter_map(|habit| habit.examine(rating, signals)).collect(),
        );
        let survey = repertoire.survey(rating, signals);

        let mut sheet =
            RepertoireSheet { line_count: survey.lines.len(), ..RepertoireSheet::default() };
        for line in survey.lines.iter().take(LINES_SHOWN) {
            let mut game = line.exercise.game.clone();
            line.exercise.solution.iter().for_each(|&mv| game.push(mv));
            let sentence = if sheet.lines.is_empty() {
                "Your main line.".into()
            } else {
                format!("It branches off in {} of games.", share_text(line.share))
            };
            sheet.lines.push(OpeningRow::of(&game, [sentence]));
        }
        for gap in survey.gaps.into_iter().take(FINDINGS_SHOWN) {
            sheet.gaps.push(OpeningRow::of(&gap.game, [gap.sentence]));
        }
        for turn in turns.iter().take(FINDINGS_SHOWN) {
            sheet.wrong_turns.push(OpeningRow::of(&turn.habit.game, [turn.sentence.clone()]));
        }
        for (((id, _), scored), label) in games.into_iter().zip(&scored).zip(labels) {
            let mut game = Game::default();
            scored.played.moves.iter().for_each(|&mv| game.push(mv));
            sheet.departures.extend(
                repertoire.departure(&game).filter(|_| repertoire.count_moves() > 0).map(|left| {
                    DepartureRow {
                        id,
                        label,
                        at: Path::main((left.ply + 1).min(game.moves().len())),
                        is_own: left.by == Leaver::Player,
                        sentence: left.sentence,
                    }
                }),
            );
        }
        let played = Repertoire::of_games(&tree, side, &turns)
            .ok()
            .filter(|played| played.count_moves() > 0);
        sheet.can_adopt = played.is_some();
        Surveyed { sheet, played: played.map(String::from) }
    }
}
