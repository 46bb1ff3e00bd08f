//! Standard algebraic notation: written strictly, read as people type it.

use arrayvec::ArrayString;

use crate::chess::{
    board::{Color, Move, Position, Role, Square},
    text::excerpt,
};

/// Why the text of a move was refused. Each variant holds the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not the notation of any move.
    #[error("'{0}' is not a move")]
    Malformed(String),
    /// No legal move fits it.
    #[error("'{0}' is not legal in this position")]
    Illegal(String),
    /// Several legal moves fit it.
    #[error("'{0}' is ambiguous: name the file or rank that the piece leaves")]
    Ambiguous(String),
    /// A pawn reaches the last rank without saying what it becomes.
    #[error("'{0}' needs a piece to promote to, as in e8=Q")]
    MissingPromotion(String),
}

impl Position {
    /// A move in standard algebraic notation, if it is legal here.
    ///
    /// ```
    /// use understudy::Game;
    ///
    /// let mut game = Game::default();
    /// let start = game.position().clone();
    /// let mv = game.play("g1f3")?;
    /// assert_eq!(start.san(mv).as_deref(), Some("Nf3"));
    /// assert_eq!(game.position().san(mv), None);
    /// # Ok::<(), understudy::MoveError>(())
    /// ```
    pub fn san(&self, mv: Move) -> Option<String> {
        self.legal_moves().any(|legal| legal == mv).then(|| san(self, mv))
    }
}

/// A legal move in SAN, or `--` for a pass.
pub fn san(position: &Position, mv: Move) -> String {
    if mv == Move::NONE {
        return "--".into();
    }
    let mut text = String::new();
    if mv.is_castle() {
        text.push_str(if mv.is_kingside() { "O-O" } else { "O-O-O" });
    } else {
        let (role, captures) = (position.mover(mv).role(), position.victim(mv).is_some());
        if role != Role::Pawn {
            text.push(role.letter());
            text.push_str(&disambiguation(position, mv));
        } else if captures {
            text.push(mv.from().file_letter());
        }
        text.extend(captures.then_some('x'));
        text.push_str(&mv.to().to_string());
        text.extend(mv.promotion().into_iter().flat_map(|role| ['=', role.letter()]));
    }
    let next = position.after(mv);
    if next.in_check() {
        text.push(if next.has_legal_move() { '+' } else { '#' });
    }
    text
}

fn disambiguation(position: &Position, mv: Move) -> String {
    let from = mv.from();
    let rivals: Vec<Square> = (position.legal_moves())
        .filter(|&other| other != mv && other.to() == mv.to())
        .filter(|&other| position.mover(other) == position.mover(mv))
        .map(Move::from)
        .collect();
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|rival| rival.file() != from.file()) {
        from.file_letter().to_string()
    } else if rivals.iter().all(|rival| rival.rank() != from.rank()) {
        (from.rank() + 1).to_string()
    } else {
        from.to_string()
    }
}

/// Moves in SAN with their numbers, such as `3... a6 4. Ba4`.
pub fn numbered_line(start: &Position, moves: &[Move]) -> String {
    let mut position = start.clone();
    let mut words = Vec::new();
    for &mv in moves {
        if position.turn() == Color::White || words.is_empty() {
            words.push(move_label(&position));
        }
        words.push(san(&position, mv));
        position = position.after(mv);
    }
    words.join(" ")
}

/// The number before a move: `3.` for White and `3...` for Black.
pub fn move_label(position: &Position) -> String {
    format!("{}{}", position.move_number(), [".", "..."][position.turn().index()])
}

/// The moves in a typed list such as `1. e4 e5 2.Nf3`, without their numbers.
pub fn move_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.is_empty() || rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
    });
    words.filter(|word| !word.is_empty() && *word != "e.p.")
}

/// The legal move that this SAN, long algebraic or UCI text names.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let plain = plain_form(text).unwrap_or_default();
    if let Some(mv) = position.parse_uci(&plain) {
        return Ok(mv);
    }
    let legal = position.legal_move_list();
    let mut error: fn(String) -> MoveError = MoveError::Malformed;
    for pattern in Pattern::readings(&plain) {
        let mut fitting = legal.iter().filter(|&&mv| pattern.fits(position, mv));
        match (fitting.next(), fitting.next()) {
            (None, _) => error = MoveError::Illegal,
            (Some(&mv), None) => return Ok(mv),
            (Some(first), Some(second)) if first.from() == second.from() => {
                return Err(MoveError::MissingPromotion(excerpt(text)));
            }
            _ => return Err(MoveError::Ambiguous(excerpt(text))),
        }
    }
    Err(error(excerpt(text)))
}

/// Whether a word is the notation of some move, legal or not.
pub fn looks_like_move(text: &str) -> bool {
    Pattern::of(text).is_some()
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Strips a move down to the letters and digits that identify it.
fn plain_form(text: &str) -> Option<ArrayString<8>> {
    let is_mark = |c| matches!(c, '+' | '#' | '!' | '?' | '†' | '‡' | '.' | ' ');
    let text = text.trim().trim_end_matches(is_mark);
    let text = ["e.p", "ep"].iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    let mut plain = ArrayString::new();
    for c in text.trim_end_matches(is_mark).chars() {
        let letter = match c {
            'x' | 'X' | '×' | ':' | '=' | '/' | '(' | ')' | ' ' | '\u{fe0e}' | '\u{fe0f}' => {
                continue;
            }
            _ if is_dash(c) => continue,
            '0' | 'o' => 'O',
            '♔'..='♟' => ['K', 'Q', 'R', 'B', 'N', 'P'][(c as usize - '♔' as usize) % 6],
            _ if c.is_ascii_alphanumeric() => c,
            _ => return None,
        };
        plain.try_push(letter).ok()?;
    }
    Some(plain)
}

/// What a move's text says about it.
pub(super) enum Pattern {
    Castle {
        kingside: bool,
    },
    Step {
        role: Option<Role>,
        file: Option<u8>,
        rank: Option<u8>,
        to: Square,
        promotion: Option<Role>,
    },
}

impl Pattern {
    /// The likeliest reading of a move's text.
    pub fn of(text: &str) -> Option<Self> {
        Self::readings(&plain_form(text)?).next()
    }

    /// The ways to read the text, likeliest first: `bc4` is a pawn's move before a bishop's.
    fn readings(plain: &str) -> impl Iterator<Item = Self> {
        let first = plain.chars().next().unwrap_or_default();
        let castle =
            matches!(plain, "OO" | "OOO").then(|| Self::Castle { kingside: plain == "OO" });
        let by_piece =
            Role::from_letter(first).and_then(|role| Self::step(Some(role), &plain[1..]));
        // `Bc4` is never the b-pawn, but `B4` can be nothing else.
        let by_file = Self::step(None, plain).filter(|_| first != 'B' || by_piece.is_none());
        [castle, by_file, by_piece].into_iter().flatten()
    }

    fn step(role: Option<Role>, text: &str) -> Option<Self> {
        let mut text = ArrayString::<8>::from(text).ok()?;
        text.make_ascii_lowercase();
        let promotion = text.chars().last().and_then(Role::from_letter);
        let squares = &text[..text.len() - usize::from(promotion.is_some())];
        let (origin, to) = squares.split_at(squares.len().checked_sub(2)?);
        let to = Square::parse(to)?;
        let (file, rank) = match *origin.as_bytes() {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] if role.is_some() => (None, Some(rank - b'1')),
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
            _ => return None,
        };
        // A whole origin square names the piece; a pawn that gives no file stays on its own.
        let role = if rank.is_some() { role } else { role.or(Some(Role::Pawn)) };
        let file = file.or((role == Some(Role::Pawn)).then_some(to.file()));
        Some(Self::Step { role, file, rank, to, promotion })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        match *self {
            Self::Castle { kingside } => mv.is_castle() && mv.is_kingside() == kingside,
            Self::Step { role, file, rank, to, promotion } => {
                mv.to() == to
                    && !mv.is_castle()
                    && role.is_none_or(|role| role == position.mover(mv).role())
                    && file.is_none_or(|file| file == mv.from().file())
                    && rank.is_none_or(|rank| rank == mv.from().rank())
                    && (promotion.is_none() || promotion == mv.promotion())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUSY: &str = "r3k3/1P6/8/3pP3/2p5/1P6/8/RN2KBNR w KQq d6 0 1";

    fn read(fen: &str, text: &str) -> Result<String, MoveError> {
        let position = fen.parse().unwrap();
        parse_move(&position, text).map(|mv| san(&position, mv))
    }

    #[test]
    fn moves_read_as_people_type_them() {
        for (expected, forms) in [
            ("Nf3", &["nf3", "♘f3", "♞f3", "Ng1-f3", "g1f3", "Nf3!?", "NF3", "G1F3"][..]),
            ("exd6", &["exd6 e.p.", "exd6e.p.", "ed6", "e5:d6", "exd6ep"]),
            ("bxa8=N", &["bxa8N", "b7a8n", "bxa8=♘", "bxa8(N)"]),
            ("bxc4", &["bc4", "bxc4"]),
            ("Bxc4", &["Bc4", "B×c4"]),
            ("Bd3", &["bd3"]),
            ("b4", &["B4", "Pb4"]),
        ] {
            for form in forms {
                assert_eq!(read(BUSY, form).as_deref(), Ok(expected), "{form}");
            }
        }
        for form in ["0-0", "O–O", "o-o", "e1g1", "e1h1", "0‑0+"] {
            assert_eq!(read("4k3/8/8/8/8/8/8/4K2R w K -", form).as_deref(), Ok("O-O"), "{form}");
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        assert_eq!(read(BUSY, "hello"), Err(MoveError::Malformed("hello".into())));
        assert_eq!(read(BUSY, "O-O"), Err(MoveError::Illegal("O-O".into())));
        assert_eq!(read(BUSY, "d6"), Err(MoveError::Illegal("d6".into())));
        assert_eq!(read(BUSY, "b8"), Err(MoveError::MissingPromotion("b8".into())));
        let knights = "4k3/8/8/8/8/8/8/1N2KN2 w - -";
        assert_eq!(read(knights, "Nd2"), Err(MoveError::Ambiguous("Nd2".into())));
    }
}
