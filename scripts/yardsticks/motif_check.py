#!/usr/bin/env python3
"""Measure whether `understudy analyse` names the tactic that a mistake allows.

Each Lichess puzzle starts with a real player's mistake. That one move is analysed as a game, and
its `allows` list in the JSON is compared with the themes that Lichess gives the puzzle.
"""

import argparse
import csv
import json
import subprocess
from pathlib import Path
from statistics import fmean

import chess.pgn

from engines import add_data_argument, data_file

THEMES = ("mate", "backRankMate", "hangingPiece", "fork", "pin", "skewer", "discoveredAttack")


def as_game(puzzle: dict[str, str]) -> str:
    """Return the mistake as a game of one move."""
    board = chess.Board(puzzle["FEN"])
    board.push_uci(puzzle["Moves"].split()[0])
    return f"{chess.pgn.Game.from_board(board)}\n\n"


def main() -> None:
    """Print one row per theme and a closing summary."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine", help="Understudy's executable")
    parser.add_argument(
        "--puzzles", type=Path, help="default: suites/lichess-puzzles.csv in the data folder"
    )
    add_data_argument(parser)
    args = parser.parse_args()

    with data_file(args, args.puzzles, "suites/lichess-puzzles.csv").open(newline="") as file:
        puzzles = list(csv.DictReader(file))
    command, games = [args.engine, "analyse", "-", "--json"], "".join(map(as_game, puzzles))
    output = subprocess.run(command, input=games, check=True, capture_output=True, text=True).stdout
    moves = [json.loads(line)["analysis"][0] for line in output.splitlines()]

    precisions, recalls = [], []
    print("theme             puzzles  named  precision  recall")
    for theme in THEMES:
        real = {i for i, puzzle in enumerate(puzzles) if theme in puzzle["Themes"].split()}
        named = {i for i, move in enumerate(moves) if theme in move.get("allows", [])}
        precisions.append(100 * len(real & named) / max(1, len(named)))
        recalls.append(100 * len(real & named) / len(real))
        print(f"{theme:17} {len(real):7} {len(named):6} {precisions[-1]:9.0f}% {recalls[-1]:6.0f}%")
    marked = 100 * fmean(bool(move["judgement"]) for move in moves)
    print(f"marked {marked:.1f}%; precision {fmean(precisions):.1f}%; recall {fmean(recalls):.1f}%")


if __name__ == "__main__":
    main()
