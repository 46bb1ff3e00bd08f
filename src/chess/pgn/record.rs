//! A game as PGN holds it: tags, and moves with their comments and variations.

use std::borrow::Cow;

use crate::chess::{
    board::{Color, Move, Position},
    game::Game,
};

/// The tags that every game has, in their order, each with its value for "unknown".
pub(super) const SEVEN_TAGS: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Tag pairs in their order. Names are matched without regard to case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.0.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.0.push((name.into(), value.to_string())),
        }
    }

    pub fn set_or_remove(&mut self, name: &str, value: Option<impl ToString>) {
        match value {
            Some(value) => self.set(name, value),
            None => self.0.retain(|(key, _)| !key.eq_ignore_ascii_case(name)),
        }
    }

    /// `None` also where the tag says that the name is not known.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.get(["White", "Black"][color.index()]).filter(|&name| !matches!(name, "" | "?"))
    }

    pub fn rating(&self, color: Color) -> Option<u32> {
        let rating = self.get(["WhiteElo", "BlackElo"][color.index()])?.parse().ok()?;
        (100..4000).contains(&rating).then_some(rating)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
    #[default]
    Unknown,
}

impl GameResult {
    pub fn of(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// This side's points, if the game has ended.
    pub fn points(self, color: Color) -> Option<f64> {
        match self {
            Self::Win(winner) => Some(f64::from(winner == color)),
            Self::Draw => Some(0.5),
            Self::Unknown => None,
        }
    }
}

/// The main line or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// Those before the first move.
    pub comments: Vec<String>,
    /// Those before the first move, such as "better is".
    pub nags: Vec<u8>,
    pub moves: Vec<AnnotatedMove>,
    /// The comments that follow its closing parenthesis.
    pub after: Vec<String>,
}

impl Variation {
    pub fn of(moves: &[Move]) -> Self {
        Self { moves: moves.iter().map(|&mv| AnnotatedMove::new(mv)).collect(), ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnnotatedMove {
    /// [`Move::NONE`] is a pass, which [`Record::line`] holds only in its variations.
    pub mv: Move,
    pub nags: Vec<u8>,
    pub comments: Vec<String>,
    /// Lines that could have been played instead.
    pub variations: Vec<Variation>,
}

impl AnnotatedMove {
    pub fn new(mv: Move) -> Self {
        Self { mv, ..Self::default() }
    }

    /// Takes every command of this name, such as `[%eval 0.3]`, out of the comments.
    pub fn remove_command(&mut self, name: &str) {
        let opening = format!("[%{name} ");
        let later = self.variations.iter_mut().map(|line| &mut line.after);
        for comments in later.chain([&mut self.comments]) {
            for comment in comments.iter_mut() {
                *comment = without(comment, &opening);
            }
            comments.retain(|comment| !comment.is_empty());
        }
    }

    /// Its comments, and then those between and after its variations.
    pub fn all_comments(&self) -> impl Iterator<Item = &String> {
        self.comments.iter().chain(self.variations.iter().flat_map(|line| &line.after))
    }

    /// The comments without their commands.
    pub fn prose(&self) -> Vec<String> {
        prose(self.all_comments())
    }

    /// The seconds that the mover had left after this move, from a `%clk` command.
    pub fn clock(&self) -> Option<f64> {
        let (_, rest) = self.all_comments().find_map(|comment| comment.split_once("[%clk"))?;
        let mut parts = rest.split_once(']')?.0.trim().split(':');
        parts.try_fold(0.0, |seconds, part| Some(60.0 * seconds + part.parse::<f64>().ok()?))
    }
}

/// Comments without their commands.
pub fn prose<'a>(comments: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let texts = comments.into_iter().map(|comment| without(comment, "[%"));
    texts.filter(|text| !text.is_empty()).collect()
}

/// Puts this text in the place of what comments say. Their commands stay.
pub fn set_prose(comments: &mut Vec<String>, text: &str) {
    let mut kept = Vec::new();
    for part in comments.iter().flat_map(|comment| comment.split("[%").skip(1)) {
        kept.extend(part.split_once(']').map(|(command, _)| format!("[%{command}]")));
    }
    kept.retain(|command| !text.contains(command));
    kept.extend(Some(text.to_owned()).filter(|text| !text.is_empty()));
    *comments = kept;
}

/// A comment without the commands that open so.
fn without(comment: &str, opening: &str) -> String {
    let mut parts = comment.split(opening);
    let mut kept = parts.next().unwrap_or_default().to_owned();
    parts.for_each(|part| kept += part.split_once(']').map_or(part, |(_, rest)| rest));
    kept.trim().into()
}

/// The rest of a main line, from its first null move on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AfterNull {
    /// The position in which the null move was made.
    pub from: Position,
    pub moves: Vec<AnnotatedMove>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The text above the tags, as it was read: titles, notes and comments.
    pub before: String,
    pub tags: Tags,
    pub start: Position,
    pub chess960: bool,
    /// Its own moves are all real and legal.
    pub line: Variation,
    pub after_null: Option<AfterNull>,
    pub result: GameResult,
    /// The text after the result, as it was read, with the white space that leads to it.
    pub after: String,
    /// Whether its file seems to end before it does.
    pub is_cut_off: bool,
    /// What was doubtful, and did not stop the game from being read.
    pub warnings: Vec<String>,
}

impl Record {
    /// The moves of a game up to its current position, with the seven required tags unknown.
    pub fn of(game: &Game) -> Self {
        let start = game.positions()[0].clone();
        let mut tags = Tags::default();
        for (name, unknown) in SEVEN_TAGS {
            tags.set(name, unknown);
        }
        let chess960 = start.needs_chess960();
        Self { tags, start, chess960, line: Variation::of(game.moves()), ..Self::default() }
    }

    /// The main line with what follows a null move. Where real moves have been played from there
    /// since, that is a variation; where the moves to it were taken back, it goes with them.
    pub(super) fn whole_line(&self) -> Cow<'_, Variation> {
        let Some(AfterNull { from, moves }) = &self.after_null else {
            return Cow::Borrowed(&self.line);
        };
        let mut line = self.line.clone();
        match self.game().positions().iter().rposition(|position| position == from) {
            Some(ply) if ply == line.moves.len() => line.moves.extend_from_slice(moves),
            Some(ply) => {
                let variation = Variation { moves: moves.clone(), ..Variation::default() };
                line.moves[ply].variations.push(variation);
            }
            None => {}
        }
        Cow::Owned(line)
    }

    /// The main line, at its end.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        self.line.moves.iter().for_each(|annotated| game.push(annotated.mv));
        game
    }
}
