#!/usr/bin/env python3
"""Check puzzles, plans and endgames against Stockfish, tablebases and Lichess's ratings.

puzzles:  tests each solver's move in a PGN file from `understudy puzzles`.
ratings:  rates Lichess's puzzles (CSV) from position and solution alone, and compares.
plans:    tests each recommended move in the plans of `understudy-train test-preparation`.
endgames: tests the starts and the verdicts from `understudy-train sample-endgames`.
"""

import argparse
import csv
import io
import json
import statistics
import subprocess
from collections import Counter
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.syzygy

from coach_check import MARGIN, chance
from common import STOCKFISH

UNSOUND = 6.0
# In Stockfish's centipawns: an ending is won from the first, and drawn below the second.
WON, DRAWN = 200, 80


def games(text: str) -> list[chess.pgn.Game]:
    """Return the games of some PGN."""
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def check_puzzles(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Print the shares of puzzles in which Stockfish plays each move, and finds no rival to any."""
    puzzles = games(args.file.read_text(encoding="utf-8"))
    agreed = clear = 0
    for puzzle in puzzles:
        board, agrees, gap = puzzle.board(), True, 100.0
        for ply, move in enumerate(puzzle.mainline_moves()):
            if ply % 2 == 0 and board.legal_moves.count() > 1:
                best, second = stockfish.analyse(
                    board, chess.engine.Limit(depth=args.depth), multipv=2
                )
                agrees &= best["pv"][0] == move
                gap = min(gap, chance(best["score"].relative) - chance(second["score"].relative))
            board.push(move)
        agreed += agrees
        clear += gap > MARGIN
        if not agrees or gap <= MARGIN:
            print(f"{puzzle.headers['FEN']}  {puzzle.mainline_moves()}: gap {gap:.0f}")
    count = len(puzzles)
    print(f"{count} puzzles: {agreed / count:.1%} agreed, {clear / count:.1%} clear")


def check_ratings(_: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Print the correlation of the program's ratings with Lichess's."""
    with args.file.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    blind = ""
    for row in rows:
        board, (mistake, *solution) = chess.Board(row["FEN"]), row["Moves"].split()
        board.push_uci(mistake)
        blind += f'[FEN "{board.fen()}"]\n\n{" ".join(solution)} *\n\n'
    command = [args.engine, "puzzles", "--rate", "-"]
    rated = subprocess.run(command, input=blind, stdout=subprocess.PIPE, text=True, check=True)
    given = [int(game.headers["PuzzleRating"]) for game in games(rated.stdout)]
    real = [int(row["Rating"]) for row in rows]
    error = statistics.mean(abs(left - right) for left, right in zip(given, real, strict=True))
    correlation = statistics.correlation(given, real)
    print(f"{len(rows)} puzzles: correlation {correlation:.3f}, mean error {error:.0f}")


def loss(
    stockfish: chess.engine.SimpleEngine, board: chess.Board, move: chess.Move, depth: int
) -> float:
    """Return the points of winning chance that a move gives away."""
    best = stockfish.analyse(board, chess.engine.Limit(depth=depth))
    if best["pv"][0] == move:
        return 0.0
    own = stockfish.analyse(board, chess.engine.Limit(depth=depth), root_moves=[move])
    return max(0.0, chance(best["score"].relative) - chance(own["score"].relative))


def check_plans(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Print how much the recommended moves lose."""
    losses: dict[tuple[str, chess.Move], float] = {}
    for text in args.file.read_text(encoding="utf-8").splitlines():
        plan = json.loads(text)
        for line in plan["lines"]:
            board = chess.Board()
            for word in line["game"]["moves"].split():
                choice = (board.epd(), board.parse_uci(word))
                if board.turn == (plan["side"] == "white") and choice not in losses:
                    losses[choice] = loss(stockfish, board, choice[1], args.depth)
                    if losses[choice] >= UNSOUND - 1.5:
                        print(f"{choice[0]}  {board.san(choice[1])} loses {losses[choice]:.1f}")
                board.push(choice[1])
    values = losses.values()
    print(
        f"{len(values)} moves: {sum(value >= UNSOUND for value in values)} lose {UNSOUND:.0f} points;",
        end=" ",
    )
    print(f"the mean loss is {statistics.mean(values):.2f}, and the most {max(values):.1f}")


def check_endgames(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace) -> None:
    """Print what tables and Stockfish make of the stated results and of the judge's verdicts."""
    tables = chess.syzygy.open_tablebase(args.syzygy)
    counts: Counter[tuple[str, str, str]] = Counter()

    def compare(what: str, board: chess.Board, attacker: chess.Color, is_won: bool) -> bool:
        """Count whether the attacker wins as claimed, and return it."""
        truth: bool | None
        if chess.popcount(board.occupied) <= 4:
            source, wdl = "tables", tables.probe_wdl(board)
            truth = (wdl if board.turn == attacker else -wdl) > 0
        else:
            limit = chess.engine.Limit(nodes=args.nodes)
            found = stockfish.analyse(board, limit)["score"].pov(attacker)
            source, score = "Stockfish", found.score(mate_score=10**5)
            truth = True if score >= WON else False if score < DRAWN else None
        verdict = "in doubt" if truth is None else "right" if truth == is_won else "WRONG"
        counts[what, source, verdict] += 1
        return verdict == "right"

    for text in args.file.read_text(encoding="utf-8").splitlines():
        endgame = json.loads(text)
        is_win = endgame["goal"] != "draw"
        counts["played through", "the judge", "right" if endgame["solved"] else "WRONG"] += 1
        for place, fen in enumerate(endgame["starts"]):
            board = chess.Board(fen)
            # Each fourth is a new one, and the others are its mirror images.
            is_wanted = place % 4 == 0 or chess.popcount(board.occupied) <= 4
            if is_wanted and not compare("starts", board, board.turn == is_win, is_win):
                print(f"{endgame['id']}: start {fen}")
        for verdict in endgame["verdicts"]:
            board = chess.Board(verdict["fen"])
            attacker, what = board.turn == is_win, "kept" if verdict["keeps"] else "refused"
            board.push_uci(verdict["move"])
            if not compare(what, board, attacker, verdict["keeps"] == is_win):
                print(f"{endgame['id']}: {verdict['fen']}  {verdict['move']} {what}")
    for (what, source, result), count in sorted(counts.items()):
        print(f"{what}, by {source}: {count} {result}")


def main() -> None:
    """Run the check that the command line names."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    checks = {
        "puzzles": check_puzzles,
        "ratings": check_ratings,
        "plans": check_plans,
        "endgames": check_endgames,
    }
    parser.add_argument("check", choices=checks)
    parser.add_argument("file", type=Path)
    parser.add_argument("--engine", default="target/release/understudy")
    parser.add_argument("--stockfish", default=STOCKFISH)
    parser.add_argument("--syzygy", default="data/syzygy", help="the tables of 3 and 4 men")
    parser.add_argument("--depth", type=int, default=16)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for an endgame")
    args = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as stockfish:
        checks[args.check](stockfish, args)


if __name__ == "__main__":
    main()
