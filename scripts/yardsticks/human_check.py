#!/usr/bin/env python3
"""Measure how much an engine set to a rating plays like people of that rating.

The engine moves several times in positions from real Lichess games, with UCI_Elo set to the band.
  match     how often its likeliest move (Randomness 0, if offered) is the one played
All the rest is measured in normal play:
  hit       how often its move is the one played
  repeat    how often two of its own moves agree; with people's variety this equals hit
  fidelity  2 * hit - repeat, the quadratic scoring rule: only the true odds of each move maximise it
  loss      winning chance given away per move, in percentage points
  blunders  share of its moves that give away 20 points or more
  shared    of its mistakes (10 points or more), those that the person made too
Stockfish 15.1 priced every legal move at depth 8. People's own figures stand in brackets.
"""

import argparse
import json
import lzma
import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NotRequired, TypedDict

import chess
import chess.engine

from chart import Band, draw
from engines import add_engine_arguments, data_file, start

MISTAKE, BLUNDER = 10, 20


class Position(TypedDict):
    """One line of the positions file."""

    band: int
    fen: NotRequired[str]
    moves: str
    played: str
    loss: dict[str, float]


def choices(
    engine: chess.engine.SimpleEngine, positions: list[Position], go: chess.engine.Limit
) -> list[str]:
    """Return the engine's move in each position, each as a new game."""
    moves = []
    for position in positions:
        board = chess.Board(position.get("fen", chess.STARTING_FEN))
        for move in position["moves"].split():
            board.push(chess.Move.from_uci(move))
        moves.append(str(engine.play(board, go, game=object()).move))
    return moves


def errors(positions: list[Position], moves: list[str]) -> tuple[float, float]:
    """Return the mean loss and the percentage of blunders."""
    losses = [p["loss"][move] for p, move in zip(positions, moves, strict=True)]
    return fmean(losses), 100 * fmean(loss >= BLUNDER for loss in losses)


def agreement(first: list[str], second: list[str]) -> float:
    """Return the percentage of positions in which the moves are the same."""
    return 100 * fmean(a == b for a, b in zip(first, second, strict=True))


def main() -> None:
    """Print one row per band and a closing summary."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_engine_arguments(parser)
    parser.add_argument(
        "--positions", type=Path, help="default: test/positions.jsonl.xz in the data folder"
    )
    parser.add_argument("--band", type=int, action="append", help="only this band")
    parser.add_argument("--count", type=int, help="only this many positions per band")
    parser.add_argument("--draws", type=int, default=3, help="moves per position, at least 2")
    parser.add_argument("--chart", type=Path, help="draw loss and blunders to this new SVG file")
    args = parser.parse_args()
    if args.chart and args.chart.exists():
        parser.error(f"{args.chart} exists")

    bands: dict[int, list[Position]] = defaultdict(list)
    with lzma.open(data_file(args, args.positions, "test/positions.jsonl.xz"), "rt") as file:
        for position in map(json.loads, file):
            bands[position["band"]].append(position)

    matches, fidelities, loss_ratios, blunder_ratios = [], [], [], []
    shared: list[bool] = []
    measured: list[Band] = []
    print("band  positions  match   hit    repeat  fidelity  loss          blunders        ms/move")
    for band in args.band or sorted(bands):
        positions = bands[band][: args.count]
        with start(args, band) as engine:
            began = time.monotonic()
            draws = [choices(engine, positions, args.go) for _ in range(args.draws)]
            milliseconds = 1000 * (time.monotonic() - began) / len(positions) / args.draws
            likeliest = draws[0]
            if "Randomness" in engine.options:
                engine.configure({"Randomness": 0})
                likeliest = choices(engine, positions, args.go)
        played = [position["played"] for position in positions]
        matches.append(agreement(likeliest, played))
        hit = fmean(agreement(draw, played) for draw in draws)
        repeat = fmean(agreement(*pair) for pair in combinations(draws, 2))
        fidelities.append(2 * hit - repeat)
        normal = [move for draw in draws for move in draw]
        shared += [
            move == position["played"]
            for position, move in zip(positions * args.draws, normal, strict=True)
            if position["loss"][move] >= MISTAKE
        ]
        loss, blunders = errors(positions * args.draws, normal)
        human_loss, human_blunders = errors(positions, played)
        measured.append(Band(band, (loss, human_loss), (blunders, human_blunders)))
        loss_ratios.append(loss / human_loss)
        blunder_ratios.append(blunders / human_blunders)
        print(
            f"{band:4}  {len(positions):9}  {matches[-1]:4.1f}%   {hit:4.1f}%  {repeat:4.1f}%"
            f"   {fidelities[-1]:4.1f}      {loss:4.2f} ({human_loss:4.2f})"
            f"   {blunders:4.1f}% ({human_blunders:4.1f}%)   {milliseconds:.0f}",
            flush=True,
        )
    print(
        f"match {fmean(matches):.1f}%; fidelity {fmean(fidelities):.1f}; against people: "
        f"loss x{min(loss_ratios):.2f} to x{max(loss_ratios):.2f}, "
        f"blunders x{min(blunder_ratios):.2f} to x{max(blunder_ratios):.2f}; "
        f"shared {100 * fmean(shared or [False]):.1f}% of {len(shared)} mistakes"
    )
    if args.chart:
        args.chart.write_text(draw(measured))


if __name__ == "__main__":
    main()
