//! A piece where it stands, and how that is written: `{"role": "knight", "square": "e5"}`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::chess::board::{Position, Role, Square, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Placed {
    pub role: Role,
    pub square: Square,
}

impl Placed {
    pub fn on(position: &Position, square: Square) -> Option<Self> {
        Some(Self { role: position.piece_at(square)?.role(), square })
    }

    /// The dearest first.
    pub fn all(position: &Position, squares: SquareSet) -> Vec<Self> {
        let mut pieces: Vec<Self> = squares.filter_map(|at| Self::on(position, at)).collect();
        pieces.sort_by_key(|piece| -piece.worth());
        pieces
    }

    pub fn worth(self) -> i32 {
        if self.role == Role::King { i32::MAX } else { self.role.value() }
    }
}

impl Serialize for Role {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Role {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let role = Self::ALL.into_iter().find(|role| role.name() == name);
        role.ok_or_else(|| Error::custom("not the name of a piece"))
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| Error::custom("not the name of a square"))
    }
}
