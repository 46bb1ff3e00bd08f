use super::{table::wins, *};
use crate::{
    chess::{
        board::Color,
        game::{Game, parse_move},
        pgn::GameResult,
    },
    coach::{Analyst, Effort, Review, ReviewOptions},
    engine::search::Signals,
};

fn playout(fen: &str, goal: Goal) -> Playout {
    Playout::from_start(fen.parse().unwrap(), goal, "", "")
}

fn told(playout: &mut Playout, text: &str) -> String {
    playout.try_move(parse_move(playout.game.position(), text).unwrap()).text
}

#[test]
fn each_has_two_sentences_and_starts_whose_result_the_small_tables_confirm() {
    let ids = std::collections::HashSet::<_>::from_iter(ENDGAMES.iter().map(|one| &one.id));
    assert!(ids.len() >= 30 && ids.len() == ENDGAMES.len());
    for endgame in ENDGAMES.iter() {
        assert_eq!(endgame.idea.matches('.').count(), 2, "{}", endgame.id);
        let starts = endgame.starts();
        assert!(starts.iter().any(|start| start.turn() == Color::Black));
        for start in starts.iter().filter(|start| start.occupied().size() == 3) {
            let is_draw = endgame.goal == Goal::Draw;
            let attacker = if is_draw { !start.turn() } else { start.turn() };
            assert_eq!(wins(start, attacker), Some(!is_draw), "{start}");
        }
    }
}

#[test]
fn a_move_that_throws_the_result_away_is_taken_back_with_the_reason() {
    for (fen, goal, mv, reason) in [
        ("8/8/4k3/8/8/4K3/4P3/8 w - -", Goal::Win, "Kd3", "throws the win away. Black "),
        ("k7/8/2K5/8/8/8/8/1Q6 w - -", Goal::Mate, "Qb6", "It is a draw by stalemate."),
        ("8/8/8/4k3/8/8/8/K2R4 w - -", Goal::Mate, "Rd4", "Black takes the rook with 1... Kxd4"),
        (
            "8/8/8/8/3k4/4p3/4K3/8 w - -",
            Goal::Draw,
            "Kd1",
            "takes the opposition with 1... Kd3, and promotes",
        ),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 90 70", Goal::Mate, "Ra4", "slipped away earlier"),
    ] {
        let mut playout = playout(fen, goal);
        let text = told(&mut playout, mv);
        assert!(text.contains(reason), "{text}");
        assert_eq!((playout.game.moves().len(), playout.is_solved()), (0, Some(false)));
    }
}

#[test]
fn best_play_reaches_each_kind_of_goal() {
    for (fen, goal, ending) in [
        ("8/8/8/8/8/2k5/8/2K4R w - -", Goal::Mate, "Well played: mate in"),
        ("8/8/4k3/8/8/4K3/4P3/8 w - -", Goal::Win, "the rest is easy"),
        ("8/8/8/8/3k4/4p3/4K3/8 w - -", Goal::Draw, "Well held"),
    ] {
        let (mut playout, mut text) = (playout(fen, goal), String::new());
        while playout.is_open() {
            text = playout.try_move(playout.best_move(&mut Analyst::default())).text;
        }
        assert!(text.contains(ending) && playout.is_solved() == Some(true), "{text}");
    }
}

#[test]
fn a_table_of_four_men_knows_which_pawn_holds_against_a_queen() {
    let queen_wins = |fen: &str| wins(&fen.parse().unwrap(), Color::White);
    assert_eq!(queen_wins("K7/8/1Q6/8/8/8/2pk4/8 w - -"), Some(false));
    assert_eq!(queen_wins("K7/8/1Q6/8/8/8/3pk3/8 w - -"), Some(true));
}

#[test]
fn a_spoiled_game_is_taken_up_where_it_was_last_won() {
    let game = Game::of("6k1/5ppp/8/8/8/7P/5PP1/R5K1 w - -", "Kh2 Kf8 Ra8+ Ke7 Re8+ Kxe8");
    let options = ReviewOptions::both([None; 2]);
    let review =
        Review::of_part(game.clone(), 0, 1, &options, &Effort::brisk(), &Signals::default());
    let spoiled = |side, result| Playout::of_spoiled(&review, side, result);
    let playout = spoiled(Color::White, GameResult::Draw).unwrap();
    assert_eq!(playout.game.position(), &game.positions()[4]);
    assert_eq!(spoiled(Color::White, GameResult::Win(Color::White)), None);
    assert_eq!(spoiled(Color::Black, GameResult::Draw), None);
}
