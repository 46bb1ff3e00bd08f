#!/usr/bin/env python3
"""A blind test of personalities: can a judge who knows only the real masters name them?

The judge is a linear discriminant over the habits in traits.py, fitted on real games. It
sees moves 9 to 30 of a batch of games and no opening moves, results or names. Each group of
players is centred on its own mean first, so only the differences between players count.
  identified  how often the judge names the right player
  likeness    correlation between a player's habits and the real master's, averaged
  contrast    size of the differences between the players, as a multiple of the real ones

  style_check.py play ENGINE DIR   play each personality against the plain engine
  style_check.py judge DIR         judge DIR/<player>.pgn: engine games, or real ones
  style_check.py fit DIR           rebuild the judge's memory from real games
"""

import argparse
import lzma
import random
import re
from pathlib import Path

import chess.engine
import chess.pgn
import numpy as np
from numpy.typing import NDArray

from engines import add_data_argument, add_engine_arguments, data_file, start
from traits import LAST_MOVE, traits

Array = NDArray[np.float64]

# How the collections spell each master, without catching namesakes.
MASTERS = {
    "Morphy": r"Morphy(, Paul *)?",
    "Capablanca": r"Capablanca(, Jose Raul)?",
    "Tal": r"Tal(, Mihail)?",
    "Petrosian": r"Petrosian(, Tigran V)?",
    "Fischer": r"Fischer(, Robert James)?",
    "Kasparov": r"Kasparov(, Gary|,G|, G\.)?",
    "Polgar": r"Polgar(, Judit|,Ju)?",
    "Carlsen": r"Carlsen(,M|,Magnus)?",
}
MEMORY = "train/master-traits.npz"
BATCH, TRIALS = 30, 500


def play(args: argparse.Namespace) -> None:
    """Write each personality's games, colours alternating, up to the last judged move."""
    args.folder.mkdir(parents=True, exist_ok=True)
    openings: list[list[chess.Move]] = []
    if args.same_openings:
        with lzma.open(data_file(args, None, "openings/8moves_v3_5000.pgn.xz"), "rt") as file:
            while len(openings) < args.games and (game := chess.pgn.read_game(file)):
                openings.append(list(game.mainline_moves()))
    for name in args.players:
        with start(args, args.elo) as star, start(args, args.elo) as plain:
            star.configure({"Personality": name})
            games = []
            for number in range(args.games):
                board, side = chess.Board(), number % 2 == 0
                for move in openings[number] if openings else []:
                    board.push(move)
                while board.ply() < 2 * LAST_MOVE and not board.is_game_over():
                    engine = star if board.turn == side else plain
                    reply = engine.play(board, args.go, game=number).move
                    assert reply, f"no move in {board.fen()}"
                    board.push(reply)
                game = chess.pgn.Game.from_board(board)
                game.headers["White" if side else "Black"] = name
                games.append(f"{game}\n\n")
        (args.folder / f"{name.lower()}.pgn").write_text("".join(games))
        print(f"{name}: {len(games)} games", flush=True)


def read(folder: Path, name: str) -> tuple[list[str], Array]:
    """Return the traits' names and one row of traits per distinct game of the player."""
    path = next(folder.glob(f"{name.lower()}.pgn*"))
    rows = {}
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="latin-1") as file:
        while game := chess.pgn.read_game(file):
            moves = list(game.mainline_moves())
            for side, tag in ((chess.WHITE, "White"), (chess.BLACK, "Black")):
                own = re.fullmatch(MASTERS[name], game.headers[tag]) and "FEN" not in game.headers
                if own and (row := traits(moves, side)):
                    rows[side, tuple(moves)] = row
    found = list(rows.values())
    return list(found[0]), np.array([list(row.values()) for row in found])


def fit(args: argparse.Namespace) -> None:
    """Store the traits of the real games, which take a minute to count."""
    read_games = {name: read(args.folder, name) for name in args.players}
    arrays = {name: games.astype(np.float16) for name, (_, games) in read_games.items()}
    names = np.array(read_games[args.players[0]][0])
    np.savez_compressed(
        args.memory or args.data / MEMORY, allow_pickle=False, traits=names, **arrays
    )


def centres(players: list[Array]) -> tuple[Array, Array]:
    """Return each player's mean less the group's mean, and the group's mean."""
    means = np.array([games.mean(axis=0) for games in players])
    return means - means.mean(axis=0), means.mean(axis=0)


def judge(args: argparse.Namespace) -> None:
    """Print who is taken for whom, each player's habits, and a closing summary."""
    with np.load(data_file(args, args.memory, MEMORY)) as memory:
        names, real = memory["traits"], [memory[name].astype(float) for name in args.players]
    tried = [read(args.folder, name)[1] for name in args.players]
    (real_centres, _), (tried_centres, tried_mean) = centres(real), centres(tried)
    covariance = np.mean([np.cov(games.T) for games in real], axis=0)
    spread = np.sqrt(np.diag(covariance))
    weights = np.linalg.solve(covariance + np.diag(0.1 * spread**2), real_centres.T)
    offsets = 0.5 * np.einsum("pt,tp->p", real_centres, weights)

    want, got = real_centres / spread, tried_centres / spread
    likeness = [np.corrcoef(a, b)[0, 1] for a, b in zip(want, got, strict=True)]
    rng, right = random.Random(1), []
    print(f"{'player':11} games  named  likeness  mostly taken for")
    for index, (name, games) in enumerate(zip(args.players, tried, strict=True)):
        size = min(BATCH, len(games))
        batches = [games[rng.sample(range(len(games)), size)].mean(axis=0) for _ in range(TRIALS)]
        verdicts = ((np.array(batches) - tried_mean) @ weights - offsets).argmax(axis=1)
        right.append(float(np.mean(verdicts == index)))
        usual = args.players[int(np.bincount(verdicts).argmax())]
        print(f"{name:11} {len(games):5}  {right[-1]:5.0%}  {likeness[index]:8.2f}  {usual}")

    print("\nHabits in standard deviations of one real game, as tried/real:")
    print(" " * 21 + "".join(f"{name:>13}" for name in args.players))
    for trait, tried_row, real_row in zip(names, got.T, want.T, strict=True):
        cells = (f"  {a:+.2f}/{b:+.2f}" for a, b in zip(tried_row, real_row, strict=True))
        print(f"{trait:21}{''.join(cells)}")
    print(
        f"identified {np.mean(right):.0%} (chance {1 / len(right):.0%}); "
        f"lowest {min(right):.0%}; likeness {np.mean(likeness):.2f}; "
        f"contrast x{np.linalg.norm(got) / np.linalg.norm(want):.2f}"
    )


def main() -> None:
    """Run the chosen step."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(required=True)
    playing, judging, fitting = map(steps.add_parser, ("play", "judge", "fit"))
    add_engine_arguments(playing)
    playing.add_argument("--games", type=int, default=200, help="games per personality")
    playing.add_argument("--elo", type=int, default=2200, help="rating of both sides")
    playing.add_argument(
        "--same-openings", action="store_true", help="give everyone the same first 8 moves"
    )
    for step in (judging, fitting):
        step.add_argument("--memory", type=Path, help=f"default: {MEMORY} in the data folder")
        add_data_argument(step)
    for step, run in ((playing, play), (judging, judge), (fitting, fit)):
        step.add_argument("folder", type=Path)
        step.add_argument("--players", nargs="+", choices=MASTERS, default=list(MASTERS))
        step.set_defaults(run=run)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
