#!/usr/bin/env python3
"""Measure whether a personality made by `understudy learn` predicts its player's later games.

For each ID-earlier.pgn.xz in the folder (200 games) a personality is learned. On positions from
ID-later.pgn.xz it and the plain engine, both at the player's rating and with Randomness 0, name a
move. The gain is how many points more often the personality names the move that was played.
"""

import argparse
import io
import lzma
import math
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean, stdev

import chess.engine
import chess.pgn

from engines import add_engine_arguments, data_file, start

OPENING_PLIES = 10
Turn = tuple[chess.Board, chess.Move]


def turns(path: Path, player: str) -> tuple[int, list[Turn]]:
    """Return the player's mean rating, and each position with the move played in it."""
    text = io.StringIO(lzma.decompress(path.read_bytes()).decode())
    ratings, found = [], []
    while game := chess.pgn.read_game(text):
        is_white, board = game.headers["White"] == player, game.board()
        ratings.append(int(game.headers["WhiteElo" if is_white else "BlackElo"]))
        for move in game.mainline_moves():
            if board.turn == is_white:
                found.append((board.copy(), move))
            board.push(move)
    return round(fmean(ratings)), found


def match(engine: chess.engine.SimpleEngine, sample: list[Turn], go: chess.engine.Limit) -> float:
    """Return the percentage of positions in which the engine names the move played."""
    return 100 * fmean(engine.play(board, go, game=object()).move == move for board, move in sample)


def main() -> None:
    """Print one row per player and a closing summary."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_engine_arguments(parser)
    parser.add_argument("--players", type=Path, help="default: test/players in the data folder")
    parser.add_argument("--count", type=int, default=1500, help="later positions per player")
    args = parser.parse_args()

    folder = data_file(args, args.players, "test/players")
    gains: list[list[float]] = []
    print("player       rating  opening: plain, clone   later: plain, clone")
    for earlier in sorted(folder.glob("*-earlier.pgn.xz")):
        player = earlier.name.split("-")[0]
        rating, found = turns(folder / f"{player}-later.pgn.xz", player)
        random.Random(1).shuffle(found)
        opening = [turn for turn in found if turn[0].ply() < OPENING_PLIES][:300]
        later = [turn for turn in found if turn[0].ply() >= OPENING_PLIES][: args.count]
        with tempfile.TemporaryDirectory() as scratch, start(args, rating) as engine:
            clone, games = Path(scratch, "clone.toml"), lzma.decompress(earlier.read_bytes())
            learn = [args.engine, "learn", "-", "--player", player, "--output", str(clone)]
            subprocess.run(learn, input=games, check=True, capture_output=True)
            engine.configure({"Randomness": 0})
            plain = [match(engine, sample, args.go) for sample in (opening, later)]
            engine.configure({"PersonalityFile": str(clone)})
            cloned = [match(engine, sample, args.go) for sample in (opening, later)]
        gains.append([b - a for a, b in zip(plain, cloned, strict=True)])
        cells = "".join(f"{a:14.1f}%{b:7.1f}%" for a, b in zip(plain, cloned, strict=True))
        print(f"{player}  {rating:6}{cells}", flush=True)
    first, rest = zip(*gains, strict=True)
    error = stdev(rest) / math.sqrt(len(rest))
    print(
        f"gain: opening {fmean(first):+.1f}, later {fmean(rest):+.1f} (standard error {error:.1f})"
    )


if __name__ == "__main__":
    main()
