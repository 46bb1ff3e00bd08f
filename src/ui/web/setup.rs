//! A new game, as the page asks for it.

use serde::Deserialize;

use crate::{
    app::play::{Config, LiveGame, Seat},
    chess::{board::Position, game::Game, openings::find_line, pgn::Record},
    engine::{
        controller::Settings,
        persona::{MAX_RATING, Skill},
    },
    host::personalities::{Listed, cast},
};

#[derive(Deserialize)]
pub(super) struct Setup {
    /// White and Black; `None` for a person.
    players: [Option<Character>; 2],
    /// As minutes and seconds, or empty.
    clock: String,
    /// An opening's name or a FEN, or empty.
    start: String,
    tutor: bool,
    resigns: bool,
}

#[derive(Deserialize)]
struct Character {
    /// As the list of the cast gives it. It is only ever compared, and never opened.
    id: String,
    /// Above the highest rating is full strength.
    rating: u32,
}

/// What the page calls a personality.
pub(super) fn id(listed: &Listed) -> String {
    let stem = listed.file.as_ref().and_then(|file| file.file_stem());
    stem.map_or(listed.personality.name().to_lowercase(), |stem| format!("own:{}", stem.display()))
}

impl Setup {
    pub fn game(&self, config: &Config) -> Result<LiveGame, String> {
        let start = self.start.trim();
        let game = match start {
            "" => Game::default(),
            _ if start.contains('/') => Game::new(
                start
                    .parse::<Position>()
                    .map_err(|error| format!("That FEN cannot be used: {error}."))?,
            ),
            _ => find_line(start).map_err(|problem| sentence(&problem.to_string()))?,
        };
        let clock = Some(&self.clock)
            .filter(|clock| !clock.is_empty())
            .map(|clock| clock.parse())
            .transpose()?;
        let seats = match &self.players {
            [None, None] => Seat::two_people(),
            [white, black] => {
                let cast = cast().0;
                [seat(white.as_ref(), &cast, config)?, seat(black.as_ref(), &cast, config)?]
            }
        };
        let mut live = LiveGame::new(Record::of(&game), seats, clock, config.clone());
        live.keep_opening();
        live.has_tutor = self.tutor;
        live.bots_resign = self.resigns;
        Ok(live)
    }
}

fn seat(character: Option<&Character>, cast: &[Listed], config: &Config) -> Result<Seat, String> {
    let Some(character) = character else { return Ok(Seat::You) };
    let listed = cast
        .iter()
        .find(|listed| id(listed) == character.id)
        .ok_or("That opponent is no longer there.")?;
    let settings = Settings {
        personality: listed.personality.clone().into(),
        skill: Skill::Level(10),
        rating: Some(character.rating).filter(|&rating| rating <= MAX_RATING),
        seed: config.seed,
        ..Settings::default()
    };
    Ok(Seat::engine(settings, listed.file.clone()))
}

/// A message of the command line's, as the page shows it.
pub(super) fn sentence(problem: &str) -> String {
    let mut letters = problem.trim_end_matches('.').chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}.", letters.as_str())
}
