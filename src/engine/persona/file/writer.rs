//! Writes a personality file that a person can read and edit.

use toml::Value;

use super::{FORMAT, NEWEST_FORMAT};
use crate::{
    chess::{
        board::{Color, Position},
        game::san,
    },
    engine::persona::{Cue, Origin, Personality, Style, TRAITS},
};

const LOWEST_RATING_OF_FORMAT_2: u32 = 500;

impl Personality {
    fn needs_newest_format(&self) -> bool {
        self.face.is_some()
            || !(self.plays.is_empty() && self.how_to_beat.is_empty())
            || self.rating.is_some_and(|rating| rating < LOWEST_RATING_OF_FORMAT_2)
            || self.lines.keys().any(|occasion| occasion.is_new())
    }

    pub(crate) fn to_toml(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let mut lines = vec![
            "# A personality for Understudy; docs/personality-format.md explains the format."
                .into(),
            format!("format = {}", if self.needs_newest_format() { NEWEST_FORMAT } else { FORMAT }),
            format!("name = {}", quoted(&self.name)),
            format!("description = {}", quoted(&self.description)),
            "# From 1 (beginner) to 10 (full strength).".into(),
            format!("skill = {}", self.skill),
        ];
        if let Some(rating) = self.rating {
            lines.push(
                "# It plays like a person of this Lichess rating. Remove the line to use `skill`."
                    .into(),
            );
            lines.push(format!("rating = {rating}"));
        }
        for (key, text) in [("plays", &self.plays), ("how_to_beat", &self.how_to_beat)] {
            lines.extend((!text.is_empty()).then(|| format!("{key} = {}", quoted(text))));
        }
        lines.extend(self.face.map(|face| format!("face = \"{face}\"")));
        if let Some(Origin { games, games_by_side: [white, black], rating, amplified }) =
            self.origin
        {
            lines.push("\n# The style and openings were learned. The weights are `amplified` times the fitted ones.".into());
            lines.push(format!(
                "[learned]\ngames = {games}\nwhite_games = {white}\nblack_games = {black}"
            ));
            lines.push(format!("rating = {rating}\namplified = {amplified:?}"));
        }
        if !self.habits.is_empty() {
            lines.push("\n# For its card: how many times as often as comparable players it was counted to do this.\n[habits]".into());
            lines.extend(
                self.habits.iter().map(|habit| format!("{} = {:?}", habit.key(), habit.ratio)),
            );
        }
        lines.push("\n# Above 0 it likes such moves more than others of its strength do; below 0, less.\n[style]".into());
        for (index, weight) in self.style.ranked() {
            lines.push(format!(
                "{:26}# {}",
                format!("{} = {weight:?}", TRAITS[index].key),
                TRAITS[index].meaning
            ));
        }
        if self.steering != Style::PLAIN {
            lines.push("\n# Added to the style, to lead to the positions that it seeks.".into());
            lines.push("[steering]".into());
            lines.extend(
                self.steering
                    .ranked()
                    .iter()
                    .map(|&(index, weight)| format!("{} = {weight:?}", TRAITS[index].key)),
            );
        }
        lines.push("\n# What is said, and when. The lines are invented.\n[lines]".into());
        for (occasion, said) in &self.lines {
            let said: String = said.iter().map(|line| format!("    {},\n", quoted(line))).collect();
            lines.push(format!("{} = [\n{said}]", occasion.key()));
        }
        for side in Color::ALL {
            lines.push(format!("\n# Openings as {side}, each with how often to choose it."));
            lines.push(format!("[openings.{}]", side.to_string().to_lowercase()));
            for (line, weight) in self.repertoire.lines(side) {
                let mut position = Position::default();
                let words = line.iter().map(|&mv| {
                    let word = san(&position, mv);
                    position.make(mv);
                    word
                });
                lines.push(format!("\"{}\" = {weight}", words.collect::<Vec<_>>().join(" ")));
            }
        }
        for side in Color::ALL.into_iter().filter(|_| !self.favourites.0.is_empty()) {
            lines.push(format!(
                "\n# The very moves that it likes or avoids as {side}, above all early in the game."
            ));
            lines.push(format!("[favourites.{}]", side.to_string().to_lowercase()));
            let mut own: Vec<_> = self
                .favourites
                .0
                .iter()
                .filter(|(favourite, _)| favourite.route.side() == side)
                .collect();
            own.sort_by(|left, right| right.1.total_cmp(left.1));
            for (favourite, weight) in own {
                let quote = if favourite.cue == Cue::Always { "" } else { "\"" };
                lines.push(format!("{quote}{favourite}{quote} = {weight:?}"));
            }
        }
        lines.join("\n") + "\n"
    }
}
