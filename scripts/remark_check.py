#!/usr/bin/env python3
"""Check what the personalities say against Stockfish.

At each rating, four characters play a tournament. A farewell must come with the last move, and a
remark that claims a blunder, a comeback, a sacrifice or a mate must be borne out.

Then one profile plays ten games against each of some characters, on short and long clocks. What
they say of the clocks and of the earlier games must be true, and little may be said twice.
"""

import argparse
import io
import os
import re
import subprocess
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import chess.engine
import chess.pgn

from claim_board import lead
from coach_check import chance
from common import STOCKFISH, after

PLAYERS = [("Tal", "Napoleon"), ("Holmes", "Alice")]
CLAIMS = ("blunder", "comeback", "sacrifice", "mate")
FAREWELLS = ("win", "loss", "draw", "win_on_time", "loss_on_time")
# For each greeting, how the character's last games must have ended.
HISTORIES = {
    "greeting": "",
    "first_meeting": "^$",
    "after_win": "W$",
    "after_loss": "L$",
    "after_draw": "D$",
    "streak": "WWW$",
    "slump": "LLL$",
}
# Each game's clock, the player's rating less the character's, and whether the player's flag falls.
SERIES = [("1+0", -500, False), ("10+0", -500, False), ("0.3+0", -500, False), ("0.05+0", 0, True)]
SERIES += [("5+3", 600, False), ("0.3+0", 600, False), ("1+0", 600, False)] + [
    ("3+2", 0, False)
] * 3
SHORT_OF_TIME = 20
# A line that names a length of time is false on some clock.
DURATION = re.compile(
    r"\b(\w+ (minutes|seconds)|take your time|all day|by lunch|an hour)\b", re.IGNORECASE
)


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


def play(args: argparse.Namespace, folder: str, name: str, number: int) -> chess.pgn.Game:
    """Play one game of the series as the profile, with a level's moves, and return it."""
    clock, gap, is_flagged = SERIES[number]
    env, rating = os.environ | {"UNDERSTUDY_DATA_DIR": folder}, args.ratings[len(args.ratings) // 2]
    command = [args.engine, "play", "--profile", "You", "--personality", name, "--clock", clock]
    board = chess.Board()
    with (
        subprocess.Popen(
            [*command, "--elo", str(rating)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=env,
        ) as game,
        chess.engine.SimpleEngine.popen_uci(args.engine) as player,
    ):
        assert game.stdin and game.stdout
        player.configure({"UCI_LimitStrength": True, "UCI_Elo": max(rating + gap, 100)})
        is_over = False
        while not is_over:
            if board.turn and not board.is_game_over() and not (is_flagged and board.ply() > 8):
                move = player.play(board, chess.engine.Limit(time=1)).move
                assert move
                print(board.san_and_push(move), file=game.stdin, flush=True)
            for line in game.stdout:
                is_over = bool(re.match(r"(1-0|0-1|1/2-1/2):", line))
                if reply := re.search(r"\d+\.\.\. (\S+)", line):
                    board.push_san(reply[1])
                if reply or is_over:
                    break
            else:
                break
        game.communicate("quit\n")
    text = subprocess.check_output([args.engine, "games", "export"], env=env, text=True)
    latest = chess.pgn.read_game(io.StringIO(text[text.rindex("[Event ") :]))
    assert latest
    return latest


def fits(node: chess.pgn.ChildNode, occasion: str, history: str) -> bool:
    """Return whether Black's remark agrees with the clocks, the result and the earlier games."""
    tags = node.game().headers
    result = {"0-1": "win", "1-0": "loss"}.get(tags["Result"], "draw")
    if occasion in HISTORIES:
        return bool(re.search(HISTORIES[occasion], history))
    if occasion in FAREWELLS:
        on_time = "_on_time" if tags["Termination"] == "time forfeit" else ""
        return node.is_end() and occasion in (result, result + on_time)
    if occasion in ("hurry", "your_hurry"):
        moved = node if occasion == "hurry" else node.parent
        return (moved.clock() or 0) <= SHORT_OF_TIME
    return True


def check_series(stockfish: chess.engine.SimpleEngine, args: argparse.Namespace, name: str) -> None:
    """Print how much of what a character says in ten games is true, and how much is repeated."""
    known, history = patterns(name), ""
    said: Counter[tuple[str, str]] = Counter()
    false = 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(len(SERIES)):
            game = play(args, folder, name, number)
            for node in game.mainline():
                text = " ".join(node.comment.split())
                for pattern, occasion in (one for one in known if re.search(one[0], text)):
                    said[pattern, occasion] += 1
                    is_true = fits(node, occasion, history) and not DURATION.search(
                        pattern.replace("\\", "")
                    )
                    if not is_true or occasion in CLAIMS and not holds(stockfish, node, occasion):
                        false += 1
                        print(f"False as {occasion}: {text}")
            history += {"0-1": "W", "1-0": "L"}.get(game.headers["Result"], "D")
    repeats = Counter({occasion: 0 for _, occasion in said})
    for (_, occasion), count in said.items():
        repeats[occasion] += count - 1
    greetings = sum(repeats[occasion] for occasion in HISTORIES)
    print(
        f"{name}, {history}: {said.total()} remarks on {len(repeats)} occasions, {false} false;",
        end=" ",
    )
    print(f"{repeats.total()} repeated, of them {greetings} greetings", flush=True)


def main() -> None:
    """Check each rating, and then each series."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine", help="Understudy's release build")
    parser.add_argument("--games", type=int, default=100, help="at each rating")
    parser.add_argument("--ratings", type=int, nargs="+", default=[500, 1200, 2200])
    parser.add_argument(
        "--series", nargs="*", default=["Napoleon", "Quixote", "Tal"], metavar="NAME"
    )
    args = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as stockfish:
        for rating in args.ratings:
            check(stockfish, args, rating)
        for name in args.series:
            check_series(stockfish, args, name)


if __name__ == "__main__":
    main()
