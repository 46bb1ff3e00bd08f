#!/usr/bin/env python3
"""Check Understudy's PGN and Polyglot books against python-chess."""

import argparse
import io
import json
import logging
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot

# python-chess misreads these, so tests/analyse.rs checks them against their text.
MISREAD = ("barnes-horton", "test-C", "nobadresults", "nested-comment")
BOOK_POSITIONS = 1500


def games(text: str) -> Iterator[chess.pgn.Game]:
    """Read every game."""
    stream = io.StringIO(text)
    while (game := chess.pgn.read_game(stream)) is not None:
        yield game


def moves(game: chess.pgn.Game) -> list[str]:
    """Return the main line in UCI notation, as far as any null move."""
    return [move.uci() for move in takewhile(bool, game.mainline_moves())]


def is_chess(game: chess.pgn.Game) -> bool:
    """Tell whether a game is legal standard chess or Chess960."""
    return not game.errors and game.board().uci_variant == "chess"


def check_pgn(engine: str, path: Path) -> Iterator[str]:
    """Yield each way in which reading or annotating a file differs from python-chess."""
    theirs = list(games(path.read_text("utf-8-sig", errors="replace")))
    expected = [moves(game) for game in theirs if is_chess(game)]
    # One sample mixes encodings, so both sides are told to read UTF-8.
    command = [engine, "analyse", str(path), "--depth", "1", "--encoding", "utf-8"]
    run = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)
    if [json.loads(line)["moves"] for line in run.stdout.splitlines()] != expected:
        yield "the moves differ"
    if (run.returncode == 0) != (len(expected) == len(theirs)):
        yield f"exit status {run.returncode}: {run.stderr}"
    annotated = list(
        games(subprocess.run(command, capture_output=True, check=False).stdout.decode())
    )
    if any(game.errors for game in annotated) or list(map(moves, annotated)) != expected:
        yield "the annotated PGN does not read back"


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    """Return a copy with this move played."""
    copy = board.copy()
    copy.push(move)
    return copy


def continuations(board: chess.Board, book: chess.polyglot.MemoryMappedReader) -> list[chess.Board]:
    """Return the position if the book has it, and else those one move on that it has."""
    if book.get(board):
        return [board]
    return [after(board, move) for move in board.legal_moves if book.get(after(board, move))]


def check_book(engine: str, path: Path) -> Iterator[str]:
    """Walk through a book, and yield each position where the move is not the book's."""
    with (
        chess.polyglot.open_reader(path) as book,
        chess.engine.SimpleEngine.popen_uci(engine) as player,
    ):
        player.configure({"BookFile": str(path), "Randomness": 0})
        seen: set[int] = set()
        boards = list(continuations(chess.Board(), book))
        while boards and len(seen) < BOOK_POSITIONS:
            board = boards.pop()
            entries, key = list(book.find_all(board)), chess.polyglot.zobrist_hash(board)
            if key in seen:
                continue
            seen.add(key)
            fresh = [entry for entry in entries if not after(board, entry.move).is_repetition(2)]
            for entry in fresh:
                boards += continuations(after(board, entry.move), book)
            heaviest = max(fresh, key=lambda entry: entry.weight, default=None)
            if heaviest and player.play(board, chess.engine.Limit(depth=1)).move != heaviest.move:
                yield board.fen()
        print(f"{path.name}: {len(seen)} positions")


def check_written(engine: str) -> Iterator[str]:
    """Yield each command whose PGN python-chess cannot read."""
    with tempfile.TemporaryDirectory() as folder:
        played, held = Path(folder, "played.pgn"), Path(folder, "held.pgn")
        script = f"e4\nd4\nresign\nsave {played}\n".encode()
        play = ["play", "--personality", "Alice", "--clock", "5+3", "--seed", "1"]
        subprocess.run([engine, *play], input=script, capture_output=True, check=True)
        hold = ["tournament", "Tal@3", "Holmes@3", "--games", "6", "--pgn", str(held)]
        subprocess.run([engine, *hold], capture_output=True, check=True)
        for path in (played, held):
            read = list(games(path.read_text()))
            if not read or not all(is_chess(game) and moves(game) for game in read):
                yield path.name


def main() -> None:
    """Print each disagreement, and fail if there is one."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("files", type=Path, nargs="*", help=".pgn files and .bin books")
    args = parser.parse_args()
    logging.disable()
    problems = list(check_written(args.engine))
    for path in args.files:
        if not any(name in path.name for name in MISREAD):
            check = check_book if path.suffix == ".bin" else check_pgn
            problems += [f"{path.name}: {problem}" for problem in check(args.engine, path)]
    print("\n".join(problems) or "python-chess agrees")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
