#!/usr/bin/env python3
"""Measure the limited levels against each other, and the personalities against Neutral.

Needs python-chess, and Debian's stockfish for the endings.
"""

import argparse
import io
import json
import random
import subprocess
from collections.abc import Callable
from itertools import pairwise

import chess
import chess.engine
import chess.pgn

from common import Tally, after, count_mates, play_out

RATINGS = ["1000", "1300", "1600", "1900", "2200", "2500", "2800", "10"]
BEGINNERS = ["100", "300", "500", "700", "900"]
# The characters up to 1300, each with the kind of move that it is known for.
SIGNATURES: dict[str, Callable[[chess.Board, chess.Move], bool]] = {
    "Pinocchio": lambda board, move: board.piece_type_at(move.from_square) == chess.PAWN,
    "Quixote": lambda board, move: board.piece_type_at(move.from_square) == chess.KNIGHT,
    "Boudica": lambda board, move: board.piece_type_at(move.from_square) == chess.QUEEN,
    "Silver": lambda board, move: board.piece_type_at(move.to_square) == chess.PAWN,
    "Icarus": lambda board, move: (
        board.piece_type_at(move.from_square) == chess.PAWN
        and chess.square_file(move.from_square) not in (2, 3, 4)
    ),
    "Scheherazade": chess.Board.gives_check,
}
SIGNATURE_PLIES = 50
OPENING_PLIES = 8
UNLIMITED = chess.engine.Limit(time=60)


def match(args: argparse.Namespace, own: str, other: str, games: int) -> None:
    """Play a match by the tournament command, and print the first player's results."""
    command = [args.engine, "tournament", own, other, "--games", str(games), "--json"]
    command += ["--seed", str(args.seed), "--resign"]
    players = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["players"]
    row = next(player for player in players if player["name"] == own)
    print(f"{own} against {other}:", Tally(row["wins"], row["draws"], row["losses"]), flush=True)


def beginners_move(board: chess.Board) -> chess.Move:
    """Take half of the mates in one, else capture four times in five, else move at random."""
    moves = list(board.legal_moves)
    mates = [
        move for move in moves if board.gives_check(move) and after(board, move).is_checkmate()
    ]
    captures = [move for move in moves if board.is_capture(move)]
    if mates and random.random() < 0.5:
        return random.choice(mates)
    return random.choice(captures if captures and random.random() < 0.8 else moves)


def scripted_beginner(engine: chess.engine.SimpleEngine, games: int) -> Tally:
    """Return the beginner's results against the engine, with each colour in turn."""
    tally = Tally()
    for number in range(games):
        is_white = number % 2 == 0
        white, black = (None, engine) if is_white else (engine, None)
        winner = play_out(chess.Board(), white, black, (UNLIMITED, UNLIMITED), beginners_move)
        tally.wins += winner is is_white
        tally.draws += winner is None
        tally.losses += winner is (not is_white)
    return tally


def signature(args: argparse.Namespace, name: str, rating: int) -> None:
    """Print a character's score against Neutral, and how often three games show its habit."""
    command = [args.engine, "tournament", name, f"Neutral@{rating}", "--games", str(args.games)]
    command += ["--seed", str(args.seed), "--resign", "--pgn", "-"]
    games = io.StringIO(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    tally, counts = Tally(), []
    while game := chess.pgn.read_game(games):
        is_white, board, count = game.headers["White"] == name, game.board(), [0, 0]
        for move in list(game.mainline_moves())[:SIGNATURE_PLIES]:
            count[board.turn != is_white] += SIGNATURES[name](board, move)
            board.push(move)
        counts.append(count)
        tally.draws += game.headers["Result"] == "1/2-1/2"
        tally.wins += game.headers["Result"] == ("1-0" if is_white else "0-1")
    tally.losses = len(counts) - tally.wins - tally.draws
    triples = [counts[first : first + 3] for first in range(0, len(counts) - 2, 3)]
    shown = sum(sum(own - other for own, other in triple) > 0 for triple in triples)
    own, other = (sum(column) / len(counts) for column in zip(*counts, strict=True))
    print(f"{name}: {tally}; its habit {own:.1f} times a game against {other:.1f},", end=" ")
    print(f"and more often in {shown} of {len(triples)} runs of three games", flush=True)


def self_play(args: argparse.Namespace, rating: int) -> None:
    """Print how many of a level's games against itself begin differently, and end in mate."""
    player = f"Neutral@{rating}"
    command = [args.engine, "tournament", player, player, "--games", str(args.games)]
    command += ["--seed", str(args.seed), "--resign", "--pgn", "-"]
    games = io.StringIO(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    starts, mates = set(), []
    while game := chess.pgn.read_game(games):
        starts.add(tuple(game.mainline_moves())[:OPENING_PLIES])
        if game.headers["Result"] != "1/2-1/2":
            mates.append(game.end().board().is_checkmate())
    print(f"{rating}: {len(starts)} different openings in {args.games} games;", end=" ")
    print(f"{sum(mates) / len(mates):.0%} of {len(mates)} decisive games end in mate", flush=True)


def measure(part: str, args: argparse.Namespace) -> None:
    """Measure one part and print it."""
    if part == "ratings":
        for lower, higher in pairwise(RATINGS):
            games = args.games // 10 if higher == "10" else args.games
            match(args, f"Neutral@{higher}", f"Neutral@{lower}", games)
    elif part == "beginners":
        with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 100})
            print("A scripted beginner against 100:", scripted_beginner(engine, args.games))
        for lower, higher in pairwise(BEGINNERS):
            match(args, f"Neutral@{higher}", f"Neutral@{lower}", args.games)
    elif part == "signatures":
        for personality in json.loads(
            subprocess.check_output([args.engine, "personalities", "--json"])
        ):
            if personality["name"] in SIGNATURES:
                signature(args, personality["name"], personality["rating"])
    elif part == "self-play":
        for rating in (1000, 1600, 2200):
            self_play(args, rating)
    elif part in ("styles", "masters"):
        roster = subprocess.check_output([args.engine, "personalities", "--json"])
        rating = 1600 if part == "styles" else 2200
        for personality in json.loads(roster)[:22]:
            is_wanted = part == "styles" or personality["learned"]
            if is_wanted and personality["name"] not in SIGNATURES:
                match(args, f"{personality['name']}@{rating}", f"Neutral@{rating}", args.games)
    else:
        with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
            for rating in (1000, 1400, 1800, 2200, 2800):
                engine.configure({"UCI_LimitStrength": True, "UCI_Elo": rating})
                mates = [count_mates(engine, piece, args.games // 5, UNLIMITED) for piece in "QR"]
                print(f"{rating} mates with KQ and KR: {mates} of {args.games // 5} each")


def main() -> None:
    """Measure the parts that were asked for."""
    parts = ["ratings", "beginners", "signatures", "self-play", "basics", "styles", "masters"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="Understudy's release build")
    parser.add_argument("--only", choices=parts, action="append", help="only this part")
    parser.add_argument("--games", type=int, default=200, help="slower matches play a share")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for part in args.only or parts:
        measure(part, args)


if __name__ == "__main__":
    main()
