#!/usr/bin/env python3
"""Measure the limited levels against each other, and the personalities against Neutral.

Needs python-chess, and Debian's stockfish for the endings.
"""

import argparse
import io
import json
import subprocess
from itertools import pairwise

import chess
import chess.engine
import chess.pgn

from common import Tally, count_mates, play_out

RATINGS = ["500", "700", "1000", "1300", "1600", "1900", "2200", "2500", "2800", "10"]
OPENING_PLIES = 8
UNLIMITED = chess.engine.Limit(time=60)


def match(args: argparse.Namespace, own: str, other: str, games: int) -> None:
    """Play a match by the tournament command, and print the first player's results."""
    command = [args.engine, "tournament", own, other, "--games", str(games), "--json"]
    command += ["--seed", str(args.seed), "--resign"]
    players = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["players"]
    row = next(player for player in players if player["name"] == own)
    print(f"{own} against {other}:", Tally(row["wins"], row["draws"], row["losses"]), flush=True)


def against_chance(engine: chess.engine.SimpleEngine, games: int) -> Tally:
    """Play against random moves, with each colour in turn."""
    tally = Tally()
    for number in range(games):
        is_white = number % 2 == 0
        white, black = (engine, None) if is_white else (None, engine)
        winner = play_out(chess.Board(), white, black, (UNLIMITED, UNLIMITED))
        tally.wins += winner is is_white
        tally.draws += winner is None
        tally.losses += winner is (not is_white)
    return tally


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
    elif part == "self-play":
        for rating in (1000, 1600, 2200):
            self_play(args, rating)
    elif part in ("styles", "masters"):
        roster = subprocess.check_output([args.engine, "personalities", "--json"])
        rating = 1600 if part == "styles" else 2200
        for personality in json.loads(roster)[:16]:
            if part == "styles" or personality["learned"]:
                match(args, f"{personality['name']}@{rating}", f"Neutral@{rating}", args.games)
    else:
        with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 500})
            print("500 against random moves:", against_chance(engine, args.games // 4))
            for rating in (1400, 1800, 2200, 2800):
                engine.configure({"UCI_Elo": rating})
                mates = [count_mates(engine, piece, args.games // 5, UNLIMITED) for piece in "QR"]
                print(f"{rating} mates with KQ and KR: {mates} of {args.games // 5} each")


def main() -> None:
    """Measure the parts that were asked for."""
    parts = ["ratings", "self-play", "basics", "styles", "masters"]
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
