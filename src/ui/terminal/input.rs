//! What a person can type, on the screen or in line mode.

use std::path::PathBuf;

use crate::{
    app::Command,
    chess::{board::Color, game::move_words, text::first_word},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Command(Command),
    /// Without a side, that of whoever is typing.
    Resign(Option<Color>),
    /// These two turn it on or off.
    Tutor,
    Aid,
    Review,
    New,
    Save(Option<PathBuf>),
    Fen,
    Board,
    Moves,
    /// Look at the position after White's move of this number.
    Show(u32),
    Flip,
    /// A second try at the mistakes that a review has found.
    Retry,
    /// Moves for the coach to judge, which do not change the game.
    Try(String),
    Help,
    Quit,
}

impl Input {
    const HELP: [(&str, &str); 19] = [
        ("e4, Nf3, e2e4", "make a move; O-O castles, e8=Q promotes"),
        ("undo, redo", "take back a turn, or play it again"),
        ("hint", "give the idea; asked again, the move"),
        ("tutor", "warn before a blunder stands, or stop warning"),
        ("aid", "say which pieces can be taken, or stop saying so"),
        ("review", "explain the mistakes of the game so far"),
        ("retry", "try again where the review found a mistake"),
        ("try 12. Nf3", "after a review, ask what other moves would have done"),
        ("draw", "offer, accept or claim a draw"),
        ("decline", "turn down the offer of a draw"),
        ("resign", "give the game up; of two people, add white or black"),
        ("new", "start again with the same players"),
        ("save FILE", "write the game as PGN, with the commentary"),
        ("board, flip", "show the board, or turn it round"),
        ("moves", "list the moves"),
        ("show 12", "look at the position after move 12"),
        ("fen", "give the position as FEN"),
        ("help", "explain all this"),
        ("quit", "leave"),
    ];

    pub fn help() -> String {
        Self::HELP.map(|(command, meaning)| format!("{command:15}{meaning}")).join("\n")
    }

    pub fn of_move(text: &str) -> Self {
        Self::Command(Command::Move { text: text.into() })
    }

    /// Whatever is no command is taken for a move.
    pub fn parse(line: &str) -> Self {
        let line = line.trim();
        let (word, rest) = first_word(line);
        match (&*word.to_lowercase(), rest) {
            ("undo", "") => Self::Command(Command::Undo),
            ("redo", "") => Self::Command(Command::Redo),
            ("hint", "") => Self::Command(Command::Hint),
            ("tutor", "") => Self::Tutor,
            ("aid", "") => Self::Aid,
            ("review", "") => Self::Review,
            ("retry", "") => Self::Retry,
            ("try", moves) => Self::Try(moves.into()),
            ("draw", "") => Self::Command(Command::Draw),
            ("decline", "") => Self::Command(Command::DeclineDraw),
            ("resign", "") => Self::Resign(None),
            ("resign", name) if let Some(side) = side(name) => Self::Resign(Some(side)),
            ("new", "") => Self::New,
            ("save", file) => Self::Save((!file.is_empty()).then(|| path(file))),
            ("fen", "") => Self::Fen,
            ("board", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("show", number) if let Ok(number) = number.parse() => Self::Show(number),
            ("flip", "") => Self::Flip,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => match move_words(line).collect::<Vec<_>>()[..] {
                [alone] => Self::of_move(alone),
                _ => Self::of_move(line),
            },
        }
    }
}

fn side(name: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name))
}

/// No shell has seen this text, so quotes and `~` are still in it.
pub(super) fn path(text: &str) -> PathBuf {
    let text = text.trim_matches('"');
    text.strip_prefix("~/")
        .zip(dirs::home_dir())
        .map_or(text.into(), |(rest, home)| home.join(rest))
}
