//! How far a drill has come, so that it can be taken up again.

use serde::{Deserialize, Serialize};

use super::{Attempt, Drill, Exercise};

#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct DrillPlace {
    place: usize,
    solved: usize,
    /// Those made in the exercise at hand, in UCI notation.
    moves: Vec<String>,
    made: usize,
    hints: usize,
    is_spoiled: bool,
    is_over: bool,
}

impl Drill {
    pub fn place(&self) -> DrillPlace {
        let Attempt { ref game, made, hints, is_spoiled, is_over } = self.attempt;
        let moves = &game.moves()[self.exercise().game.moves().len()..];
        let moves = moves.iter().map(|mv| mv.uci(true)).collect();
        DrillPlace {
            place: self.place,
            solved: self.solved,
            moves,
            made,
            hints,
            is_spoiled,
            is_over,
        }
    }

    /// `None` if the place does not fit the exercises.
    pub fn resume(exercises: Vec<Exercise>, saved: &DrillPlace) -> Option<Self> {
        let DrillPlace { place, solved, ref moves, made, hints, is_spoiled, is_over } = *saved;
        let mut drill = Self::new(exercises)?;
        (drill.place, drill.solved) = (place.min(drill.exercises.len()), solved);
        let mut game = drill.exercise().game.clone();
        for text in moves {
            game.play(text).ok()?;
        }
        drill.exercise().solution.get(made)?;
        drill.attempt = Attempt { game, made, hints, is_spoiled, is_over };
        Some(drill)
    }
}
