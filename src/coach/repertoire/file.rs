//! A repertoire to and from PGN.

use std::{collections::HashMap, fmt, io::Read};

use super::{MAX_MOVES, MAX_PLIES, Repertoire, RepertoireError, longest_line, walk};
use crate::chess::{
    board::{Color, Move, Position},
    game::Game,
    pgn::{Reader, Record, Variation},
};

/// As in Lichess's studies.
const SIDE_TAG: &str = "Orientation";
/// Games that only repeat each other add no moves, so they have a limit of their own.
const MAX_MOVES_READ: usize = 10 * MAX_MOVES;

impl Repertoire {
    /// All games of a file with their variations, as one repertoire for each side that they are
    /// for. One bad game refuses the file. Without a `side`, each game's tag `Orientation` gives
    /// it, or else the shape of the lines.
    pub fn read(source: impl Read, side: Option<Color>) -> Result<Vec<Self>, RepertoireError> {
        // For White, for Black, and for a side that is not known yet.
        let (mut chapters, mut moves) = ([Vec::new(), Vec::new(), Vec::new()], 0);
        for raw in Reader::new(source) {
            let raw = raw?;
            let mut record = raw.parse()?;
            drop_passes(&mut record.line);
            moves += 1 + record.line.count_moves();
            if record.chess960 {
                return Err(RepertoireError::Chess960(raw.number));
            } else if moves > MAX_MOVES_READ || longest_line(&record.line) > MAX_PLIES {
                return Err(RepertoireError::TooManyMoves);
            }
            let group = side.or(tagged_side(&record)).map_or(2, Color::index);
            chapters[group].push((raw.number, record));
        }
        let [white, black, unknown] = chapters;
        let mut sides = [white, black];
        if unknown.iter().any(|(_, record)| !record.line.moves.is_empty()) {
            let side = match sides.each_ref().map(Vec::is_empty) {
                [false, true] => Color::White,
                [true, false] => Color::Black,
                _ => likely_side(&Self::of_chapters(Color::White, &unknown)?)?,
            };
            sides[side.index()].extend(unknown);
        }
        let mut repertoires = Vec::new();
        for side in Color::ALL {
            repertoires.push(Self::of_chapters(side, &sides[side.index()])?);
        }
        repertoires.retain(|repertoire| repertoire.count_moves() > 0);
        if repertoires.is_empty() { Err(RepertoireError::Empty) } else { Ok(repertoires) }
    }

    /// A chapter may start from any position that another leads to.
    fn of_chapters(side: Color, chapters: &[(usize, Record)]) -> Result<Self, RepertoireError> {
        let mut repertoire = Self::new(side);
        let mut waiting =
            Vec::from_iter(chapters.iter().filter(|one| !one.1.line.moves.is_empty()));
        while let Some(&&(number, _)) = waiting.first() {
            let (routes, count) = (repertoire.routes(), waiting.len());
            waiting.retain(|(_, record)| {
                let Some(route) = routes.get(&record.start.hash()) else { return true };
                let mut line = record.line.clone();
                line.moves.splice(..0, Variation::of(route).moves);
                repertoire.tree.merge(&line);
                false
            });
            if waiting.len() == count {
                return Err(RepertoireError::Unreached(number));
            }
            repertoire = repertoire.checked()?;
        }
        Ok(repertoire)
    }

    /// The first way to each position, by its hash.
    fn routes(&self) -> HashMap<u64, Vec<Move>> {
        let mut routes = HashMap::from([(Position::default().hash(), Vec::new())]);
        walk(&self.tree, &mut Game::default(), &mut |game, mv| {
            let hash = game.position().after(mv).hash();
            routes.entry(hash).or_insert_with(|| [game.moves(), &[mv]].concat());
        });
        routes
    }
}

fn tagged_side(record: &Record) -> Option<Color> {
    let tag = record.tags.get(SIDE_TAG)?;
    Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(tag))
}

/// A pass shows a threat, and what follows it is no part of a repertoire.
fn drop_passes(line: &mut Variation) {
    let real = line.moves.iter().take_while(|annotated| annotated.mv != Move::NONE).count();
    line.moves.truncate(real);
    for annotated in &mut line.moves {
        annotated.variations.iter_mut().for_each(drop_passes);
        annotated.variations.retain(|variation| !variation.moves.is_empty());
    }
}

/// The owner has one move where the opponent has several, and the last word in most lines.
fn likely_side(repertoire: &Repertoire) -> Result<Color, RepertoireError> {
    let (book, mut alternatives, mut last_words) = (repertoire.book(), [0; 2], [0; 2]);
    walk(&repertoire.tree, &mut Game::default(), &mut |game, mv| {
        let (position, mover) = (game.position(), game.position().turn().index());
        alternatives[mover] += usize::from(book.moves(position)[0] != mv);
        last_words[mover] += usize::from(book.moves(&position.after(mv)).is_empty());
    });
    let far_ahead = |counts: [usize; 2]| {
        let is_ahead = |own: usize| counts[own] > 0 && counts[own] >= 2 * counts[1 - own];
        Color::ALL.into_iter().find(|side| is_ahead(side.index()))
    };
    let opponent = far_ahead(alternatives);
    opponent.map(|side| !side).or(far_ahead(last_words)).ok_or(RepertoireError::UnknownSide)
}

impl fmt::Display for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut record = Record { line: self.tree.clone(), ..Record::of(&Game::default()) };
        record.tags.set("Event", format!("Repertoire for {}", self.side));
        state_side(&mut record, self.side);
        record.fmt(f)
    }
}

/// Says whose repertoire a game's lines are.
pub fn state_side(record: &mut Record, side: Color) {
    record.tags.set(SIDE_TAG, side.to_string().to_lowercase());
}

impl From<Repertoire> for String {
    fn from(repertoire: Repertoire) -> Self {
        repertoire.to_string()
    }
}

/// For text that a repertoire has displayed as.
impl TryFrom<String> for Repertoire {
    type Error = RepertoireError;

    fn try_from(pgn: String) -> Result<Self, RepertoireError> {
        let mut record = Reader::of(&*pgn).next().ok_or(RepertoireError::Empty)??.parse()?;
        let side = tagged_side(&record).ok_or(RepertoireError::UnknownSide)?;
        drop_passes(&mut record.line);
        Self::of_chapters(side, &[(1, record)])
    }
}
