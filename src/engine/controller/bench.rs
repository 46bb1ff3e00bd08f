//! A fixed search whose node count identifies the search and the network.

use std::time::Duration;

use web_time::Instant;

use super::Engine;
use crate::{chess::game::Game, engine::search::Limits};

/// Searched at their ends.
const OPENINGS: [&str; 4] = [
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4",
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3",
    "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7",
];
const POSITIONS: [&str; 6] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "2r2rk1/1b2qppp/p3pn2/1p6/3P4/1BN1Q2P/PP3PP1/3RR1K1 w - -",
    "3r2k1/p4p1p/1p2q1p1/2n5/2P1P3/1P2QP2/P3B1PP/5RK1 b - -",
    "8/5pk1/6p1/R6p/7P/r5P1/5PK1/8 w - -",
    "8/1p3k2/p1n2p2/3p2p1/3P2P1/P3KP2/1P2B3/8 w - -",
    "8/5p2/4k1p1/1p2P2p/1P1K1P1P/6P1/8/8 w - -",
];

pub struct Bench {
    pub nodes: u64,
    pub time: Duration,
}

/// Searches each position to this depth.
pub fn bench(depth: u32) -> Bench {
    let opened = OPENINGS.iter().map(|line| {
        let mut game = Game::default();
        line.split(' ').try_for_each(|text| game.play(text).map(drop)).ok().map(|()| game)
    });
    let games = opened.chain(POSITIONS.iter().map(|fen| fen.parse().ok().map(Game::new)));
    let (mut engine, began) = (Engine::default(), Instant::now());
    let search = |game: Option<Game>| {
        engine.new_game();
        engine.decide(&game.expect("a test runs the bench"), &Limits::depth(depth)).report.nodes
    };
    Bench { nodes: games.map(search).sum(), time: began.elapsed() }
}
