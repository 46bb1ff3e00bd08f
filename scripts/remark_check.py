#!/usr/bin/env python3
"""Check what the personalities say against Stockfish.

At each rating, four characters play a tournament. A farewell must come with the last move, and a
remark that claims a blunder, a comeback, a sacrifice or a mate must be borne out.
"""

import argparse
import io
import re
import subprocess
import tomllib
from collections import Counter
from pathlib import Path

import chess.engine
import chess.pgn

from claim_board import lead
from coach_check import chance
from common import STOCKFISH

PLAYERS = [("Tal", "Napoleon"), ("Holmes", "Alice")]
CLAIMS = ("blunder", "comeback", "sacrifice", "mate")
FAREWELLS = ("win", "loss", "draw")


def patterns(name: str) -> list[tuple[str, str]]:
    """Return a regular expression for each of a personality's lines, with its occasion."""
    path = Path(__file__).parent.parent / "personalities" / f"{name.lower()}.toml"
    lines = tomllib.loads(path.read_text(encoding="utf-8"))["lines"]
    return [
        (re.sub(r"\\\{\w+\\\}", ".+?", re.escape(f"{name}: {line}")), occasion)
        for occasion, said in lines.items()
        for line in said
    ]


def holds(stockfish: chess.engine.SimpleEngine, node: chess.pgn.ChildNode, claim: str) -> bool:
    """Return whether a claim that was made with this move is true."""
    side = not node.turn()

    def analysis(of: chess.pgn.GameNode, depth: int = 14) -> chess.engine.InfoDict:
        return stockfish.analyse(of.board(), chess.engine.Limit(depth=depth))

    def standing(of: chess.pgn.GameNode, depth: int = 14) -> float:
        return chance(analysis(of, depth)["score"].pov(side))

    if claim == "mate":
        return (analysis(node, 20)["score"].pov(side).mate() or 0) > 0
    if claim == "blunder":
        return standing(node.parent) - standing(node.parent.parent or node.parent) >= 10
    if claim == "comeback":
        earlier = (one for one in node.game().mainline() if one.ply() < node.ply())
        return standing(node) > 55 and any(standing(one, 10) < 45 for one in list(earlier)[::-1])
    board = node.board()
    before = lead(node.parent.board(), side)
    offers = [mv for mv in board.legal_moves if board.is_capture(mv)]
    gives = any(lead(after(board, mv), side) < before for mv in offers)
    return gives and standing(node) >= 45 and standing(node.parent) - standing(node) < 10


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    """Return the position after a move."""
    board = board.copy(stack=False)
    board.push(move)
    return board


def check(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace, rating: int) -> None:
    """Print what was claimed at one rating, and how much of it holds."""
    counts: Counter[str] = Counter()
    for pair in PLAYERS:
        command = [args.engine, "tournament", *pair, "--elo", str(rating), "--seed", "1"]
        command += ["--games", str(args.games // len(PLAYERS)), "--pgn", "-"]
        games = io.StringIO(
            subprocess.run(command, check=True, capture_output=True).stdout.decode()
        )
        known = [pattern for name in pair for pattern in patterns(name)]
        while game := chess.pgn.read_game(games):
            for node in (node for node in game.mainline() if node.comment):
                text = " ".join(node.comment.split())
                for occasion in {name for pattern, name in known if re.search(pattern, text)}:
                    counts["early farewells"] += occasion in FAREWELLS and not node.is_end()
                    if occasion in CLAIMS:
                        counts[occasion] += 1
                        counts[f"false {occasion}"] += not holds(stockfish, node, occasion)
    claims = sum(counts[claim] for claim in CLAIMS)
    false = sum(counts[f"false {claim}"] for claim in CLAIMS)
    print(f"{rating}: {1 - false / claims:.1%} of {claims} claims hold; {dict(counts)}", flush=True)


def main() -> None:
    """Check each rating."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine", help="Understudy's release build")
    parser.add_argument("--games", type=int, default=100, help="at each rating")
    parser.add_argument("--ratings", type=int, nargs="+", default=[500, 1200, 2200])
    args = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as stockfish:
        for rating in args.ratings:
            check(stockfish, args, rating)


if __name__ == "__main__":
    main()
