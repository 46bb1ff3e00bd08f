use super::*;
use crate::{
    chess::{board::Color, game::Game, pgn::GameResult},
    coach::{
        learn::{PlayedGame, Player},
        opening_tree::{OpeningTree, ScoredGame},
    },
};

fn black(games: &[(usize, &str, GameResult)]) -> Opponent {
    let games = OpeningTree::of_lines(games);
    Opponent { games, source: opponent::Source::Games, ..Opponent::people(Color::Black, 1500) }
}

#[test]
fn a_small_sample_weighs_little() {
    let (won, lost) = (GameResult::Win(Color::Black), GameResult::Win(Color::White));
    let opponent = |games| black(&[(games, "e4 a6", lost), (games, "d4 d5", won)]);
    let (start, e4) = (Game::default(), Game::of("", "e4"));
    let [few, many] =
        [1, 100].map(|games| opponent(games).discomfort(start.position(), e4.moves()[0]));
    assert!(few < 0.6 && many > 20.0, "{few} {many}");
    let share = |games| {
        let (odds, shares) = opponent(games).odds(&e4, &mut tools::Tools::default());
        shares[odds.seen.index_of(Game::of("", "e4 a6").moves()[1]).unwrap()]
    };
    assert!(share(1) < 0.5 && share(100) > 0.95);
}

#[test]
fn a_habitual_blunder_is_steered_for_and_punished() {
    let opponent = black(&[
        (30, "e4 e5 Nf3 Qg5 Bc4", GameResult::Draw),
        (30, "d4 d5 c4 e6", GameResult::Draw),
    ]);
    let mut planner = Planner::brief(1500, &opponent);
    let plan = loop {
        // As between two tasks.
        planner = serde_json::from_str(&serde_json::to_string(&planner).unwrap()).unwrap();
        if let Some(plan) = planner.step(&opponent) {
            break plan;
        }
    };
    let choice = |moves| plan.choice(Game::of("", moves).position()).map(|mv| mv.uci(false));
    assert_eq!(
        ["", "e4 e5", "e4 e5 Nf3 Qg5"].map(|moves| choice(moves).unwrap()),
        ["e2e4", "g1f3", "f3g5"]
    );
    assert_eq!(choice("e4"), None);
    let trap = plan.lines[0].trap.as_ref().unwrap();
    assert!(
        trap.starts_with("Trap: 2... Qg5? (played in 30 of 30 games) runs into 3. Nxg5"),
        "{trap}"
    );
    let repertoire = plan.repertoire().unwrap();
    assert!(plan.lines.iter().all(|line| repertoire.departure(&line.game).is_none()));
}

#[test]
fn games_with_the_other_colour_alone_are_refused() {
    let played =
        PlayedGame { side: Color::White, moves: Game::of("", "e4").moves().to_vec(), rating: None };
    let player = Player::of_games("Ann", vec![ScoredGame { played, result: GameResult::Draw }]);
    let refusal = Opponent::of_games(&player, Color::Black, &Signals::default(), &mut |_, _, _| {});
    assert!(refusal.err().unwrap().to_string().starts_with("Ann has Black in none"));
}
