//! A game for serde: its start as FEN, and the moves that stand in UCI notation.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Game;
use crate::chess::board::Position;

#[derive(Deserialize, Serialize)]
struct StoredGame {
    start: String,
    moves: String,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = Vec::from_iter(self.moves().iter().map(|mv| mv.uci(true))).join(" ");
        StoredGame { start: self.positions()[0].to_string(), moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGame { start, moves } = StoredGame::deserialize(deserializer)?;
        let mut game = Self::new(start.parse::<Position>().map_err(Error::custom)?);
        for text in moves.split_whitespace() {
            game.play(text).map_err(Error::custom)?;
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_start_of_chess960_and_castling_come_back() {
        let castled = [
            Game::of("", "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"),
            Game::of("rr2k3/8/8/8/8/8/8/RR2K3 w Bb -", "O-O-O"),
        ];
        for game in
            (0..960).map(|number| Game::new(Position::chess960_start(number))).chain(castled)
        {
            let text = serde_json::to_string(&game).unwrap();
            assert_eq!(serde_json::from_str::<Game>(&text).unwrap(), game);
        }
    }
}
