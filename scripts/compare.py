#!/usr/bin/env python3
"""Compare Understudy at full strength with Debian's engines, in one run on this machine.

Needs python-chess, Debian's ethereal-chess and stockfish, and fastchess for the matches.
"""

import argparse
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess
import chess.engine

from common import STOCKFISH, Tally, count_mates

ETHEREAL = "/usr/games/ethereal-chess"
# Each engine keeps back as much of its clock as Understudy does.
OVERHEAD_MS = 10
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
SPEED_POSITIONS = [
    chess.STARTING_FEN,
    KIWIPETE,
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
    "2r2rk1/1b2qppp/p3pn2/1p6/3P4/1BN1Q2P/PP3PP1/3RR1K1 w - - 0 20",
    "8/1p3k2/p1n2p2/3p2p1/3P2P1/P3KP2/1P2B3/8 w - - 0 40",
]


def match(args: argparse.Namespace, own: list[str], other: list[str], concurrency: int) -> Tally:
    """Play each opening with both colours, and return the first engine's results."""
    command = [args.fastchess, "-engine", "name=Own", *own, "-engine", "name=Other", *other]
    command += ["-each", f"tc={args.clock}", "option.Hash=16", "-concurrency", str(concurrency)]
    command += ["-openings", f"file={args.openings}", f"format={args.openings.suffix[1:]}"]
    command += ["-rounds", str(args.games // 2), "-repeat", "-autosaveinterval", "0"]
    command += ["-config", f"outname={os.devnull}"]
    command += ["-resign", "movecount=3", "score=600", "twosided=true"]
    command += ["-draw", "movenumber=40", "movecount=8", "score=10"]
    command += ["-pgnout", f"file={args.pgn}"] if args.pgn else []
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    wins, losses, draws = re.findall(r"Wins: (\d+), Losses: (\d+), Draws: (\d+)", output)[-1]
    return Tally(int(wins), int(draws), int(losses))


def nodes_per_second(path: str, threads: int = 1) -> float:
    """Return the mean speed over the positions, at one second each."""
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        engine.configure({"Threads": threads, "Hash": 16})
        limit = chess.engine.Limit(time=1)
        infos = [engine.analyse(chess.Board(fen), limit, game=fen) for fen in SPEED_POSITIONS]
        return statistics.fmean(info["nodes"] / info["time"] for info in infos)


def perft_seconds(path: str) -> float:
    """Time perft 5 of Kiwipete, without the start-up."""
    pipe = subprocess.PIPE
    with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        engine.stdin.write(f"position fen {KIWIPETE}\nisready\n")
        next(line for line in engine.stdout if "readyok" in line)
        began = time.perf_counter()
        engine.stdin.write("go perft 5\n")
        next(line for line in engine.stdout if "Nodes searched: 193690690" in line)
        return time.perf_counter() - began


def ratio(title: str, own: Callable[[], float], other: Callable[[], float]) -> None:
    """Measure two speeds in turn five times, and print their ratio with its range."""
    pairs = [(own(), other()) for _ in range(5)]
    ratios = sorted(first / second for first, second in pairs)
    first, second = (statistics.median(speeds) / 1e6 for speeds in zip(*pairs, strict=True))
    print(
        f"{title}: {first:.2f} and {second:.2f} million nodes a second, "
        f"x{ratios[2]:.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


def measure(part: str, args: argparse.Namespace) -> None:
    """Measure one part and print it."""
    engine, own = args.engine, [f"cmd={args.engine}"]
    stockfish = [f"cmd={args.stockfish}", f"option.Move Overhead={OVERHEAD_MS}"]
    if part == "speed":
        for peer in filter(None, (ETHEREAL, args.stockfish, args.release)):
            ratio(
                f"Search, against {peer}",
                partial(nodes_per_second, engine),
                partial(nodes_per_second, peer),
            )
        ratio(
            "Perft, against Stockfish",
            lambda: 193690690 / perft_seconds(engine),
            lambda: 193690690 / perft_seconds(args.stockfish),
        )
        ratio(
            "Two threads, against one",
            lambda: nodes_per_second(engine, 2),
            lambda: nodes_per_second(engine),
        )
    elif part == "mates":
        with chess.engine.SimpleEngine.popen_uci(engine) as attacker:
            for pieces in ("Q", "R", "BB", "BN"):
                mates = count_mates(attacker, pieces, args.starts, chess.engine.Limit(time=0.1))
                print(f"K{pieces} mates at 100 ms a move: {mates} of {args.starts}")
    elif part == "threads":
        print("Two threads against one:", match(args, [*own, "option.Threads=2"], own, 1))
    elif part == "ethereal":
        ethereal = [f"cmd={ETHEREAL}", f"option.MoveOverhead={OVERHEAD_MS}"]
        print("Against Ethereal:", match(args, own, ethereal, args.concurrency))
    elif part == "stockfish":
        print("Against Stockfish:", match(args, own, stockfish, args.concurrency))
    elif part == "limited":
        limited = [*stockfish, "option.UCI_LimitStrength=true", "option.UCI_Elo=2000"]
        print("Against Stockfish at 2000:", match(args, own, limited, args.concurrency))
    elif part == "release" and args.release:
        print(
            f"Against {args.release}:", match(args, own, [f"cmd={args.release}"], args.concurrency)
        )


def main() -> None:
    """Measure the parts that were asked for."""
    parts = ["speed", "mates", "threads", "limited", "ethereal", "stockfish", "release"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="Understudy's release build")
    parser.add_argument("--openings", type=Path, required=True, help="a .pgn or .epd file")
    parser.add_argument("--stockfish", default=STOCKFISH, help="another build of it")
    parser.add_argument("--release", help="an earlier build, to compare with")
    parser.add_argument("--only", choices=parts, action="append", help="only this part")
    parser.add_argument("--games", type=int, default=200, help="for each match")
    parser.add_argument("--clock", default="5+0.05", help="seconds+increment")
    parser.add_argument("--starts", type=int, default=20, help="for each ending")
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--fastchess", default="fastchess")
    parser.add_argument("--pgn", type=Path, help="add the games to this file")
    args = parser.parse_args()
    if "release" in (args.only or []) and not args.release:
        parser.error("--only release needs --release")
    for part in args.only or parts:
        measure(part, args)


if __name__ == "__main__":
    main()
