//! The symbols of chess books, and the numeric annotation glyphs (NAGs) that stand for them.

use crate::chess::board::Color;

/// Where a symbol says something of one side, White's NAG is given, and Black's is the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    Plain(u8),
    OfMover(u8),
    OfOpponent(u8),
}

impl Glyph {
    pub fn of(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "!" => Self::Plain(1),
            "?" => Self::Plain(2),
            "!!" | "!!!" | "‼" => Self::Plain(3),
            "??" | "???" | "⁇" => Self::Plain(4),
            "!?" | "⁉" => Self::Plain(5),
            "?!" | "⁈" => Self::Plain(6),
            "□" | "◻" | "☐" => Self::Plain(7),
            "=" => Self::Plain(10),
            "∞" | "~" => Self::Plain(13),
            "+=" | "+/=" | "⩲" => Self::Plain(14),
            "=+" | "=/+" | "⩱" => Self::Plain(15),
            "+/-" | "+/−" | "+/–" | "±" => Self::Plain(16),
            "-/+" | "−/+" | "–/+" | "∓" => Self::Plain(17),
            "+-" | "+−" | "+–" => Self::Plain(18),
            "-+" | "−+" | "–+" => Self::Plain(19),
            "+--" => Self::Plain(20),
            "--+" => Self::Plain(21),
            "⨀" | "⊙" | "ʘ" => Self::OfOpponent(22),
            "○" | "◯" => Self::OfMover(26),
            "⟳" | "↻" => Self::OfMover(32),
            "↑" => Self::OfMover(36),
            "→" => Self::OfMover(40),
            "=∞" | "=/∞" | "∞=" | "∞/=" | "=/~" | "~/=" | "⯹" => Self::OfMover(44),
            "⇆" | "⇄" => Self::OfMover(132),
            "⨁" | "⊕" => Self::OfMover(138),
            "∆" | "Δ" | "△" => Self::Plain(140),
            "∇" | "▽" => Self::Plain(141),
            "⌓" | "≥" | ">=" => Self::Plain(142),
            "≤" | "<=" => Self::Plain(143),
            "RR" => Self::Plain(145),
            "N" | "TN" => Self::Plain(146),
            _ => return None,
        })
    }

    /// The longest symbol that starts the text, and its length.
    pub fn starting(text: &str) -> Option<(Self, usize)> {
        let mut longest = None;
        for (at, c) in text.char_indices().take(3) {
            let length = at + c.len_utf8();
            longest = Self::of(&text[..length]).map(|glyph| (glyph, length)).or(longest);
        }
        longest
    }

    pub fn nag(self, mover: Color) -> u8 {
        match self {
            Self::Plain(nag) => nag,
            Self::OfMover(white) => white + mover.index() as u8,
            Self::OfOpponent(white) => white + (!mover).index() as u8,
        }
    }
}
