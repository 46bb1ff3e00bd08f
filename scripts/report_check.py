#!/usr/bin/env python3
"""Measure the report on people's games.

marks:  compares the mistakes that `analyse` marks with those that Stockfish finds.
rating: hides the ratings of Lichess blitz and rapid games, and compares those that are suggested.
advice: compares the advice from two halves of each file's games. A file's name starts with its
        player's. Run again with the same --data, it goes on from the reviews that are there.
"""

import argparse
import json
import lzma
import os
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import chess
import chess.engine

from coach_check import chance
from common import STOCKFISH

MISTAKE = 10.0
# A move is searched deeply only if a glance, or the review, finds it this near to a mistake.
GLANCE_DEPTH, SUSPECT, NEAR = 9, 4.5, 8.0
RUN = 30
SIDES = ("White", "Black")


def read_games(paths: list[Path]) -> list[str]:
    """Return the text of each game."""
    games = []
    for path in paths:
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        games += re.split(r"(?=\[Event )", data.decode(errors="replace"))[1:]
    return games


def tag(game: str, name: str) -> str:
    """Return a tag's value, or nothing."""
    found = re.search(rf'\[{name} "(.*)"\]', game)
    return found[1] if found else ""


def run(args: argparse.Namespace, *words: str, text: str = "") -> str:
    """Return what a command prints."""
    return subprocess.run(
        [args.engine, *words],
        input=text,
        env=os.environ | {"UNDERSTUDY_DATA_DIR": str(args.data)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def loss(stockfish: chess.engine.SimpleEngine, board: chess.Board, uci: str, depth: int) -> float:
    """Return the points of winning chance that a move gives away."""
    after, limit = board.copy(), chess.engine.Limit(depth=depth)
    move = after.push_uci(uci)
    reply, best = stockfish.analyse(after, limit), stockfish.analyse(board, limit)
    drop = chance(best["score"].relative) - chance(-reply["score"].relative)
    return 0 if best["pv"][0] == move else drop


def check_marks(args: argparse.Namespace) -> None:
    """Print how many mistakes both find, and how many only one does."""
    counts: Counter[tuple[bool, bool]] = Counter()
    games = "".join(read_games(args.files)[: args.count])
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as stockfish:
        for line in run(args, "analyse", "-", "--json", text=games).splitlines():
            game, board = json.loads(line), chess.Board()
            for uci, entry in zip(game["moves"], game["analysis"], strict=True):
                if args.player in {None, game["tags"][SIDES[not board.turn]]}:
                    theirs = loss(stockfish, board, uci, GLANCE_DEPTH)
                    if theirs >= SUSPECT or entry["loss"] >= NEAR:
                        theirs = loss(stockfish, board, uci, args.depth)
                    counts[entry["loss"] >= MISTAKE, theirs >= MISTAKE] += 1
                board.push_uci(uci)
    print(f"{counts.total()} moves: {counts[True, True]} mistakes to both,", end=" ")
    print(f"{counts[True, False]} only to the review, {counts[False, True]} only to Stockfish")


def hidden(game: str, side: str) -> str:
    """Return a game without its ratings, in which that side is called Hidden."""
    game = re.sub(r"\[(White|Black)(Elo|RatingDiff|Title) .*\]\n", "", game)
    return re.sub(rf'\[{side} ".*"\]', f'[{side} "Hidden"]', game)


def summarise(what: str, pairs: list[tuple[dict[str, int], float]]) -> None:
    """Print how far the suggested ratings are from the real ones."""
    error = fmean(abs(found["rating"] - real) for found, real in pairs)
    held = fmean(found["low"] <= real <= found["high"] for found, real in pairs)
    print(f"{what}, {len(pairs)} times: out by {error:.0f}, in range {held:.0%}", flush=True)


def suggested(args: argparse.Namespace, games: list[tuple[str, str]]) -> dict[str, int]:
    """Return the rating that these sides' moves suggest."""
    text = "".join(hidden(game, side) for game, side in games)
    report = json.loads(run(args, "report", "-", "--player", "Hidden", "--json", text=text))
    found: dict[str, int] = report["estimated_rating"]
    return found


def check_rating(args: argparse.Namespace) -> None:
    """Print the error from single games, and from runs of one player's."""
    games = [
        game
        for game in read_games(args.files)
        if re.match(r"Rated (blitz|rapid)", tag(game, "Event"), re.IGNORECASE)
        and all(tag(game, f"{side}Elo").isdigit() for side in SIDES)
        and not tag(game, "FEN")
    ]
    sample = games[:: max(len(games) // args.count, 1)][: args.count]
    # The suggestion rests on no search, so a shallow one will do.
    text = "".join(hidden(game, "White") for game in sample)
    lines = run(args, "analyse", "-", "--json", "--depth", "5", text=text).splitlines()
    pairs = []
    for game, line in zip(sample, lines, strict=True):
        for side in SIDES:
            if found := json.loads(line)[side.lower()]["estimated_rating"]:
                pairs.append((found, float(tag(game, f"{side}Elo"))))
    summarise("One game", pairs)

    players = defaultdict(list)
    for game in games:
        for side in SIDES:
            players[tag(game, side)].append((game, side))
    runs = [own[-RUN:] for name, own in players.items() if len(own) >= RUN and name != "?"]
    reals = [fmean(int(tag(game, f"{side}Elo")) for game, side in own) for own in runs]
    summarise(f"{RUN} games", list(zip((suggested(args, own) for own in runs), reals, strict=True)))


def advice(args: argparse.Namespace, player: str, half: str, games: list[str]) -> list[str]:
    """Return the names of the items for these games, whose reviews are kept."""
    profile = f"{player} {half}"
    if profile not in run(args, "profiles"):
        run(args, "profiles", "add", profile)
    run(args, "games", "import", "-", "--player", player, "--profile", profile, text="".join(games))
    report: dict[str, Any] = json.loads(run(args, "report", "--json", "--profile", profile))
    return [item["name"] for item in report["advice"]]


def check_advice(args: argparse.Namespace) -> None:
    """Print for how many players the advice is stable, and how often each item comes first."""
    stable, firsts = [0, 0], Counter[str]()
    for path in args.files:
        player, games = re.split(r"[-.]", path.name)[0], read_games([path])[: args.count]
        halves = [
            advice(args, player, "odd", games[::2]),
            advice(args, player, "even", games[1::2]),
        ]
        for place, (own, other) in enumerate([halves, halves[::-1]]):
            stable[place] += bool(own) and own[0] in other
        firsts.update(halves[0][:1])
        print(player, *halves, flush=True)
    print(f"Stable for {stable[0]} of {len(args.files)}, and the other way round for {stable[1]}")
    print("First:", ", ".join(f"{name} ({count})" for name, count in firsts.most_common()))


def main() -> None:
    """Run the check that the command line names."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    checks = {"marks": check_marks, "rating": check_rating, "advice": check_advice}
    parser.add_argument("check", choices=checks)
    parser.add_argument("files", type=Path, nargs="+", help="PGN, which may be packed with xz")
    parser.add_argument("--engine", default="target/release/understudy")
    parser.add_argument("--stockfish", default=STOCKFISH)
    parser.add_argument("--depth", type=int, default=16)
    parser.add_argument("--count", type=int, default=200, help="how many games; for advice, a file")
    parser.add_argument("--player", help="for marks: only this player's moves")
    parser.add_argument("--data", type=Path, help="the data folder [default: a temporary one]")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        args.data = args.data or Path(folder)
        checks[args.check](args)


if __name__ == "__main__":
    main()
