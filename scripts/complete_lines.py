#!/usr/bin/env python3
"""Adds to the file of opening lines a way to each named position that it lacks.

`understudy-train lines` finds the positions that people reach and those near them. The moves to the
few others are taken from the list of names, in the source of the `esca` crate.
"""

import json
import subprocess
import sys
from pathlib import Path

import chess


def main() -> None:
    path = Path(sys.argv[1])
    lines = path.read_text().splitlines()
    reached = set()
    for line in lines:
        board = chess.Board()
        for move in line.split():
            board.push_uci(move)
        reached.add(board.epd())

    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version", "1"]))
    crate = next(package for package in metadata["packages"] if package["name"] == "esca")
    for volume in sorted(Path(crate["manifest_path"]).parent.glob("data/openings/*.tsv")):
        for row in volume.read_text(encoding="utf-8").splitlines()[1:]:
            board = chess.Board()
            for word in row.split("\t")[2].split():
                if not word[0].isdigit():
                    board.push_san(word)
            if board.epd() not in reached:
                reached.add(board.epd())
                lines.append(" ".join(move.uci() for move in board.move_stack))
    path.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
