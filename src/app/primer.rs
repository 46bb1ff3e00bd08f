//! What a beginner needs to know.

use crate::{
    chess::{board::Role, game::gait},
    engine::persona::{LEVEL_WORDS, Strength},
};

const AIM: &str = "You win by checkmate: attacking the enemy king so that it cannot escape.";
const RULES: [&str; 4] = [
    "Castling: move the king two squares towards a rook, and the rook hops over it. Neither \
     may have moved, and the king may not be in check or pass through it.",
    "En passant: a pawn that has just gone two squares may be taken by a pawn as if it had \
     gone one.",
    "Promotion: a pawn that reaches the far side becomes a queen, rook, bishop or knight.",
    "The game is drawn if the player to move has no move and is not in check, or if nobody \
     can mate. You may claim a draw when a position stands for the third time, or after \
     fifty moves without a capture or a pawn move.",
];
const TIPS: [&str; 4] = [
    "Put a pawn in the centre, bring out your knights and bishops, and castle.",
    "Before each move, ask what your opponent's last move attacks.",
    "A knight or a bishop is worth about 3 pawns, a rook 5 and a queen 9.",
    "When you are ahead, trade pieces.",
];
const LEVELS: &str = "Each plays like people of a Lichess rating, and makes their kind of mistakes. Any \
    celebrity can play at any level.";
const RATING: &str = "Your own rating follows your results, and suggests whom to play next. A game with an \
    undo, a hint, the tutor, the aid or an early review is unrated. A win earns three crowns \
    without help, two with advice, and one with an undo or odds. What the celebrities say is \
    invented.";

/// Each section's heading and paragraphs.
pub fn primer() -> [(&'static str, Vec<String>); 3] {
    let mut rules = vec![AIM.into()];
    for role in Role::ALL {
        rules.push(format!("A {} ({}) moves {}.", role.name(), role.letter(), gait(role)));
    }
    rules.extend(RULES.map(String::from));
    let mut levels = vec![LEVELS.into()];
    for (meaning, level) in LEVEL_WORDS.iter().zip(1..) {
        levels.push(format!("{level:2}  {:15}{meaning}", Strength::of_level(level)));
    }
    levels.push(RATING.into());
    [
        ("How the pieces move", rules),
        ("Tips", TIPS.map(String::from).into()),
        ("What the levels mean", levels),
    ]
}
