//! The starting positions of Chess960.

use super::Position;

impl Position {
    /// The start of this standard number, below 960. 518 is that of ordinary chess.
    #[doc(hidden)]
    pub fn chess960_start(number: u64) -> Self {
        let (mut row, number) = (['.'; 8], (number % 960) as usize);
        (row[2 * (number % 4) + 1], row[2 * (number / 4 % 4)]) = ('b', 'b');
        let (first, second) = (0..5)
            .flat_map(|first| (first..4).map(move |second| (first, second)))
            .nth(number / 96)
            .unwrap_or_default();
        for (piece, place) in
            [('q', number / 16 % 6), ('n', first), ('n', second), ('r', 0), ('k', 0), ('r', 0)]
        {
            row.iter_mut()
                .filter(|square| **square == '.')
                .skip(place)
                .take(1)
                .for_each(|square| *square = piece);
        }
        let row = String::from_iter(row);
        let fen = format!("{row}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq -", row.to_uppercase());
        Self::from_fen(&fen, true).expect("a test reads all 960")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_starts_are_distinct_and_keep_their_numbers() {
        let starts: std::collections::HashSet<String> =
            (0..960).map(|number| Position::chess960_start(number).to_string()).collect();
        assert_eq!(starts.len(), 960);
        assert_eq!(Position::chess960_start(518), Position::default());
        assert!(Position::chess960_start(959).to_string().starts_with("rkrnnqbb/"));
    }
}
