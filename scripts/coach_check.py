#!/usr/bin/env python3
"""Check what the coach says against Stockfish.

puzzles: tests whether each exercise in a PGN file has one clearly best move.
answers: retries the mistakes of games with Stockfish's best moves, and counts those accepted.
"""

import argparse
import json
import math
import os
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import chess.engine
import chess.pgn

from common import STOCKFISH

MARGIN = 10.0


def chance(score: chess.engine.Score) -> float:
    """Return Lichess's winning chance, in percent."""
    return 100 / (1 + math.exp(-0.00368208 * max(-1500, min(1500, score.score(mate_score=10**5)))))


def errors(engine: str, games: Path) -> Iterator[tuple[chess.Board, str, dict[str, Any]]]:
    """Yield each error and its analysis, with the position before it."""
    with subprocess.Popen([engine, "analyse", str(games), "--json"], stdout=subprocess.PIPE) as run:
        for line in run.stdout or []:
            game = json.loads(line)
            board = chess.Board(game["start_fen"], chess960=game["chess960"])
            for mv, entry in zip(game["moves"], game["analysis"], strict=True):
                if entry["judgement"]:
                    yield board.copy(), mv, entry
                board.push_uci(mv)


def check_puzzles(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Print the share of puzzles whose move Stockfish plays, and of those without a rival."""
    with args.file.open(encoding="utf-8") as file:
        exercises = list(iter(lambda: chess.pgn.read_game(file), None))
    puzzles = [one for one in exercises if one.headers.get("Answers") != "several"]
    count = min(args.count, len(puzzles))
    agreed = clear = 0
    for place in range(count):
        puzzle = puzzles[place * len(puzzles) // count]
        board, solution = puzzle.board(), next(iter(puzzle.mainline_moves()))
        best, second = stockfish.analyse(board, chess.engine.Limit(depth=args.depth), multipv=2)
        agreed += best["pv"][0] == solution
        clear += chance(best["score"].relative) - chance(second["score"].relative) > MARGIN
    print(f"{count} puzzles: {100 * agreed / count:.1f}% agreed, {100 * clear / count:.1f}% clear")


def is_accepted(engine: str, board: chess.Board, solution: chess.Move, answer: chess.Move) -> bool:
    """Return whether `practice` takes this answer to an exercise."""
    exercise = chess.pgn.Game()
    exercise.setup(board.fen())
    exercise.add_variation(solution)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "exercise.pgn")
        file.write_text(f"{exercise}\n", encoding="utf-8")
        output = subprocess.run(
            [engine, "practice", str(file)],
            input=f"{board.san(answer)}\nquit\n",
            env=os.environ | {"UNDERSTUDY_DATA_DIR": folder},
            capture_output=True,
            text=True,
            check=False,
        ).stdout
    return "Right: " in output


def check_answers(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Print how many of Stockfish's first choices are accepted, and how many clearly worse moves."""
    firsts: list[bool] = []
    worse: list[bool] = []
    serious = (one for one in errors(args.engine, args.file) if one[2]["judgement"] != "inaccuracy")
    for board, _, entry in islice(serious, args.count):
        solution = board.parse_uci(entry["best"][0])
        lines = stockfish.analyse(board, chess.engine.Limit(depth=args.depth), multipv=3)
        chances = {line["pv"][0]: chance(line["score"].relative) for line in lines}
        first = lines[0]["pv"][0]
        firsts.append(first == solution or is_accepted(args.engine, board, solution, first))
        if not firsts[-1]:
            print(f"{board.fen()}  {board.san(first)} refused for {board.san(solution)}")
        bad = [mv for mv in chances if chances[mv] < chances.get(solution, 0) - MARGIN]
        worse += [is_accepted(args.engine, board, solution, mv) for mv in bad[:1]]
    print(f"accepted: {sum(firsts)} of {len(firsts)} first choices,", end=" ")
    print(f"{sum(worse)} of {len(worse)} moves that are {MARGIN:.0f} points worse")


def main() -> None:
    """Run the check that the command line names."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    checks = {"puzzles": check_puzzles, "answers": check_answers}
    parser.add_argument("check", choices=checks)
    parser.add_argument("file", type=Path, help="games, or exercises")
    parser.add_argument("--engine", default="target/release/understudy")
    parser.add_argument("--stockfish", default=STOCKFISH)
    parser.add_argument("--depth", type=int, default=16)
    parser.add_argument("--count", type=int, default=300, help="how many to check")
    args = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as stockfish:
        checks[args.check](stockfish, args)


if __name__ == "__main__":
    main()
