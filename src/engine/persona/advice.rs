//! How a personality plays and how to beat it, in a player's words.

use super::{Personality, TRAITS};

/// For a trait: what is said of whoever has it, with the way to meet that; and the same for
/// whoever avoids it. Each first phrase follows a name.
type Entry = (&'static str, [&'static str; 4]);

const TRADES: &str = "Keep the pieces on, and trade only when it suits you.";
const NO_TRADES: &str = "Offer trades: each retreat from one gives you a better square.";
const ATTACKS: &str = "Castle early, keep a defender near your king and trade the attackers.";
const QUIET: &str = "Take space and build your attack in peace.";
const GIFTS: &str = "Check each offer: if you see no danger, take it and trade down.";
const WEAK_PAWNS: &str = "Aim at the squares that those pawns leave behind.";
const DEVELOP: &str = "Develop every piece, then open the centre.";

#[rustfmt::skip]
const ENTRIES: [Entry; 24] = [
    ("checks", ["likes to give check", "Answer each check with a move that helps you.", "seldom gives check", QUIET]),
    ("threats", ["keeps making threats", "Ask what each move attacks, and keep your pieces guarded.", "makes few direct threats", QUIET]),
    ("king_attack", ["goes for the king", ATTACKS, "leaves your king in peace", QUIET]),
    ("pawn_storms", ["throws pawns at your king", "Meet a storm on the wing with a break in the centre.", "seldom storms your king", QUIET]),
    ("invasions", ["plants pieces in your half", "Drive the intruders off with pawns, or trap them.", "seldom crosses into your half", QUIET]),
    ("pawn_sacrifices", ["gives up pawns for play", GIFTS, "holds on to every pawn", "Attack a pawn, and its defenders are tied down."]),
    ("piece_sacrifices", ["is quick to give up a piece", GIFTS, "seldom risks a piece", QUIET]),
    ("captures", ["takes at the first chance", "Keep the tension, and recapture with gain of time.", "is slow to capture", "Choose your own moment to release the tension."]),
    ("pawn_grabbing", ["grabs pawns", "Offer a pawn for a lead in development.", "passes over loose pawns", "Put activity before guarding every pawn."]),
    ("pawn_trades", ["opens the game by trading pawns", "Have your rooks ready for the open files.", "keeps the pawns on", "Prepare your own pawn break, and choose its moment."]),
    ("minor_trades", ["trades knights and bishops readily", TRADES, "keeps the knights and bishops on", NO_TRADES]),
    ("rook_trades", ["trades rooks readily", TRADES, "keeps the rooks on", "Contest the open file, and it may be left to you."]),
    ("queen_trades", ["heads for the ending", "Keep the queens on, and play for an attack.", "keeps the queens on", "Offer to trade queens, and play the ending."]),
    ("trade_offers", ["offers trades", TRADES, "shies away from trades", NO_TRADES]),
    ("pawn_breaks", ["breaks the game open with pawns", "Get your king safe before the centre opens.", "seldom makes a pawn break", QUIET]),
    ("bishop_pawns", ["pushes the f-pawn", "Look along the diagonals that it opens to the king.", "leaves the f-pawn at home", QUIET]),
    ("rook_pawns", ["pushes the rooks' pawns", WEAK_PAWNS, "leaves the rooks' pawns at home", "Look for pins, and for a weak back rank."]),
    ("locked_pawns", ["locks the pawns", "Keep a pawn break in hand, and your knights on the board.", "keeps the pawns fluid", "Keep your bishops, for the game will open."]),
    ("knight_moves", ["lives by the knights", "Watch for forks, and take their squares away with pawns.", "makes little use of the knights", "Close the position, where your own knights are best."]),
    ("bishop_moves", ["lives by the bishops", "Mind the long diagonals, and block them with pawns.", "makes little use of the bishops", "Open the position for your own bishops."]),
    ("queen_moves", ["moves the queen a great deal", "Develop with attacks on the queen.", "keeps the queen back", DEVELOP]),
    ("retreats", ["often draws pieces back", QUIET, "hates to retreat", "Attack the pieces that have gone too far."]),
    ("manoeuvres", ["moves one piece again and again", DEVELOP, "gives every piece a turn", "Match that development before you attack."]),
    ("long_castling", ["likes to castle long", "Castle short, and race your queenside pawns at the king.", "seldom castles long", "Castle long yourself, and storm the kingside."]),
];
const TRAITS_TOLD: usize = 3;
const ADVICE_GIVEN: usize = 2;

impl Personality {
    /// How it plays, and how to beat it; empty where nothing is known.
    pub(crate) fn advice(&self) -> [String; 2] {
        let mut marked =
            Vec::from_iter(self.habits.iter().map(|habit| (habit.key(), habit.ratio > 1.0)));
        if self.origin.is_none() {
            marked.extend(
                self.style
                    .ranked()
                    .iter()
                    .map(|&(index, weight)| (TRAITS[index].key, weight > 0.0)),
            );
        }
        let (mut ways, mut answers) = (Vec::new(), Vec::new());
        for (key, has_it) in marked {
            let Some((_, words)) = ENTRIES.iter().find(|entry| entry.0 == key) else { continue };
            let words = if has_it { &words[..2] } else { &words[2..] };
            if ways.len() < TRAITS_TOLD {
                ways.push(words[0]);
                if answers.len() < ADVICE_GIVEN && !answers.contains(&words[1]) {
                    answers.push(words[1]);
                }
            }
        }
        let plays = match ways.split_last() {
            None => String::new(),
            Some((only, [])) => format!("{} {only}.", self.name),
            Some((last, others)) => format!("{} {} and {last}.", self.name, others.join(", ")),
        };
        [(&self.plays, plays), (&self.how_to_beat, answers.join(" "))]
            .map(|(written, derived)| if written.is_empty() { derived } else { written.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::persona::file::parse;

    #[test]
    fn a_clones_card_is_worded_from_its_habits() {
        assert!(ENTRIES.iter().all(|(key, _)| TRAITS.iter().any(|named| named.key == *key)));
        let text = "format = 2\nname = 'Ann'\n[learned]\ngames = 99\n[habits]\nqueen_moves = 1.4\ncaptures = 0.8";
        assert_eq!(
            parse(text).unwrap().advice(),
            [
                "Ann moves the queen a great deal and is slow to capture.",
                "Develop with attacks on the queen. Choose your own moment to release the tension."
            ]
        );
        assert_eq!(Personality::default().advice(), ["", ""]);
    }
}
