//! Times move generation, evaluation, search and the policy's arithmetic.

use std::hint::black_box;

use criterion::Criterion;
use understudy::{Engine, Game, Limits, Position, evaluate_moves, matrix_product};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn main() {
    let position: Position = KIWIPETE.parse().expect("the FEN is valid");
    let (game, mut engine) = (Game::new(position.clone()), Engine::default());
    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("generate moves", |timer| {
        timer.iter(|| black_box(&position).legal_moves())
    });
    criterion.bench_function("perft 3", |timer| timer.iter(|| black_box(&position).perft(3)));
    criterion.bench_function("evaluate 48 moves", |timer| {
        timer.iter(|| evaluate_moves(black_box(&position)))
    });
    criterion.bench_function("search to depth 10", |timer| {
        timer.iter(|| {
            engine.new_game();
            engine.best_move(&game, &Limits::depth(10))
        });
    });
    criterion.bench_function("multiply 32 by 64 by 128", |timer| timer.iter(matrix_product(32)));
    engine.set_rating(Some(1600));
    criterion.bench_function("move at 1600", |timer| {
        timer.iter(|| engine.best_move(&game, &Limits::depth(30)))
    });
    criterion.final_summary();
}
