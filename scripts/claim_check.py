#!/usr/bin/env python3
"""Check the causes that the coach gives for errors, kind by kind.

It reads the output of `understudy analyse --json`, and draws evenly from every kind of claim.
Mates, material, threats and the results of endings are put to Stockfish, and the rest to the board.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from pathlib import Path

import chess
import chess.engine

from claim_board import RULES, VALUES, Claim, king, lead, to_move
from coach_check import MARGIN, chance
from common import STOCKFISH

# Material must be in hand this many half-moves after those shown, once any captures are over.
PLIES = 4
# Winning chances, in percent.
WON, DRAWN = 65.0, 60.0


class Judge:
    """Stockfish, with a test for each kind of claim that needs a search."""

    def __init__(self, stockfish: chess.engine.SimpleEngine, depth: int) -> None:
        """Search to this depth, and deeper for mates and in endings."""
        self.stockfish, self.depth = stockfish, depth
        self.rules: dict[str, Callable[[Claim], object]] = {
            "mate": self.mates,
            "backRankMate": self.mates,
            "pawn": self.wins_material,
            "material": self.wins_material,
            "ignoredThreat": self.was_threatened,
            "threat": self.threatens,
            "forkThreat": self.threatens,
            "mateThreat": self.threatens_mate,
            "perpetualCheck": lambda c: c.end.is_repetition(2) and self.draws(c),
            "repetition": lambda c: c.end.is_repetition(3) or self.draws(c),
            "drawnMaterial": self.draws,
            "fortress": self.draws,
            "pawnPromotes": lambda c: c.last.promotion and self.wins(c),
            "pawnRace": lambda c: c.last.promotion and self.wins(c),
            "keySquare": self.wins,
            "keySquareLost": self.draws,
            "opposition": self.has_opposition,
            "pawnEnding": lambda c: self.wins(c) if c.fields["is_won"] else self.draws(c),
        }

    def search(
        self, board: chess.Board, side: chess.Color, more: int = 0
    ) -> tuple[chess.engine.Score, list[chess.Move]]:
        """Return the score for this side, and the line."""
        limit = chess.engine.Limit(depth=self.depth + more, nodes=1_000_000)
        info = self.stockfish.analyse(chess.Board(board.fen(), chess960=board.chess960), limit)
        return info["score"].pov(side), info.get("pv", [])

    def kept(self, board: chess.Board, side: chess.Color, plies: int) -> tuple[float, int]:
        """Return the side's chance, and its lead after so many half-moves of the best line."""
        (score, line), board = self.search(board, side), board.copy()
        if (score.mate() or 0) > 0:
            return chance(score), VALUES["king"]
        for ply, move in enumerate(line):
            if ply >= plies and not (board.is_capture(move) or move.promotion or board.is_check()):
                break
            board.push(move)
        return chance(score), lead(board, side)

    def mates(self, c: Claim) -> bool:
        """Test for a mate that starts as the line does, and takes no longer than is said."""
        if c.at(1).is_checkmate():
            return True
        moves = self.search(c.at(1), c.actor, more=12)[0].mate() or 0
        return moves > 0 and moves < (c.fields["moves"] or moves + 1)

    def wins_material(self, c: Claim) -> bool:
        """Test that it is won against Stockfish's defence, or against one that is as good."""
        start, fields = lead(c.at(0), c.actor), c.fields
        named = sum(VALUES[one] for one in fields["won"]) - sum(
            VALUES[one] for one in fields["given"]
        )
        wanted = named if fields["won"] else 1
        if lead(c.end, c.actor) - start < wanted:
            return False
        # Beside a piece, a pawn either way is an accident of the line.
        least = start + wanted - (wanted > 1)
        best, forced = self.kept(c.at(1), c.actor, c.plies - 1 + PLIES)
        if forced >= least or c.plies == 1:
            return forced >= least
        shown, held = self.kept(c.end, c.actor, PLIES)
        return held >= least and abs(shown - best) <= MARGIN

    def was_threatened(self, c: Claim) -> bool:
        """Test that the reply would have mated or won material had the mover passed."""
        board = to_move(c.before, c.actor)
        if not board.is_legal(c.line[0]):
            return False
        board.push(c.line[0])
        if board.is_checkmate():
            return True
        return self.kept(board, c.actor, len(c.line) + 1)[1] > lead(c.before, c.actor)

    def threatens(self, c: Claim) -> bool:
        """Test that a second move in a row would win material."""
        return self.kept(to_move(c.end, c.actor), c.actor, PLIES + 1)[1] > lead(c.end, c.actor)

    def threatens_mate(self, c: Claim) -> bool:
        """Test that it would mate."""
        moves = self.search(to_move(c.end, c.actor), c.actor)[0].mate() or 0
        return bool(0 < moves <= c.fields["moves"])

    def outlook(self, c: Claim) -> float:
        """Return the actor's chance after the first move of the line, against any defence."""
        return chance(self.search(c.at(min(c.plies, 1)), c.actor, more=10)[0])

    def wins(self, c: Claim) -> bool:
        """Test that the actor wins."""
        return self.outlook(c) >= WON

    def draws(self, c: Claim) -> bool:
        """Test that the actor does not lose."""
        return self.outlook(c) >= 100 - DRAWN

    def has_opposition(self, c: Claim) -> bool:
        """Test that the kings face each other, and that the actor would rather not be to move."""
        board = c.end
        if abs(king(board, chess.WHITE) - king(board, chess.BLACK)) not in (2, 16):
            return False
        passed = chance(self.search(to_move(board, c.actor), c.actor, more=10)[0])
        return self.outlook(c) > passed + MARGIN


def errors(path: Path) -> Iterator[tuple[str, list[Claim]]]:
    """Yield the judgement and the claims of each error."""
    for text in path.read_text(encoding="utf-8").splitlines():
        game = json.loads(text)
        board = chess.Board(game["start_fen"], chess960=game["chess960"])
        for played, entry in zip(game["moves"], game["analysis"], strict=True):
            move = board.parse_uci(played)
            if entry["judgement"]:
                better, reply = (
                    list(map(chess.Move.from_uci, entry[name])) for name in ("best", "refutation")
                )
                rest = (board.copy(), move, better, reply, entry["explanation"])
                yield entry["judgement"], [Claim(fields, *rest) for fields in entry["causes"]]
            board.push(move)


def main() -> None:
    """Print each claim that fails, and the share that hold of each kind."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+", help="the output of `analyse --json`")
    parser.add_argument("--stockfish", default=STOCKFISH)
    parser.add_argument("--depth", type=int, default=14)
    parser.add_argument("--count", type=int, default=400, help="how many claims to check")
    args = parser.parse_args()

    by_kind: dict[str, list[Claim]] = defaultdict(list)
    for path in args.files:
        found = list(errors(path))
        named = [bool(claims) for judgement, claims in found if judgement != "inaccuracy"]
        print(f"{path}: a cause for {sum(named)} of {len(named)} mistakes and blunders")
        for claim in (claim for _, claims in found for claim in claims):
            by_kind[claim.fields["kind"]].append(claim)
    for claims in by_kind.values():
        random.Random(1).shuffle(claims)
    by_turns = (claim for row in zip_longest(*by_kind.values()) for claim in row if claim)

    results: dict[str, list[bool]] = defaultdict(list)
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as stockfish:
        rules = RULES | Judge(stockfish, args.depth).rules
        for claim in islice(by_turns, args.count):
            kind = claim.fields["kind"]
            results[kind].append(bool(rules[kind](claim)))
            if not results[kind][-1]:
                error = claim.before.san(claim.error)
                print(f"{kind}: {claim.before.fen()}  {error}  {claim.sentence}", flush=True)
    print("; ".join(f"{kind} {sum(held)}/{len(held)}" for kind, held in sorted(results.items())))
    total, held = sum(map(len, results.values())), sum(map(sum, results.values()))
    print(f"{held} of {total} claims hold ({held / total:.1%}), in {len(results)} kinds")


if __name__ == "__main__":
    main()
