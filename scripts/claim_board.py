"""The coach's claims that the board alone settles, each tested by python-chess's own rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import chess
from chess import SquareSet

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}


@dataclass
class Claim:
    """One entry of `causes`, with the error and the two lines."""

    fields: dict[str, Any]
    before: chess.Board
    error: chess.Move
    better: list[chess.Move]
    reply: list[chess.Move]
    sentence: str

    @property
    def line(self) -> list[chess.Move]:
        """The line that the claim is about."""
        return self.better if self.fields["missed"] else self.reply

    @property
    def actor(self) -> chess.Color:
        """The side that starts that line."""
        return bool(self.before.turn == self.fields["missed"])

    @property
    def plies(self) -> int:
        """The half-moves that show it."""
        return int(self.fields["plies"])

    @property
    def end(self) -> chess.Board:
        """The position after those."""
        return self.at(self.plies)

    @property
    def last(self) -> chess.Move:
        """The last of those."""
        return self.line[self.plies - 1]

    def at(self, plies: int) -> chess.Board:
        """Return the position after so many half-moves of the line."""
        board = self.before.copy()
        for move in ([] if self.fields["missed"] else [self.error]) + self.line[:plies]:
            board.push(move)
        return board

    def square(self, name: str = "square") -> chess.Square:
        """Return the square of a field, or of the piece in it."""
        return square_of(self.fields[name])

    def stands(self, name: str, board: chess.Board) -> bool:
        """Tell whether the piece of a field is where it is said to be."""
        return role(board, self.square(name)) == str(self.fields[name]["role"])


def square_of(field: str | dict[str, str]) -> chess.Square:
    """Return the square of a name or of a placed piece."""
    return chess.parse_square(field if isinstance(field, str) else field["square"])


def role(board: chess.Board, square: chess.Square) -> str | None:
    """Return the name of the piece on a square."""
    kind = board.piece_type_at(square)
    return chess.piece_name(kind) if kind else None


def worth(board: chess.Board, square: chess.Square) -> int:
    """Return the value of the piece on a square, in pawns."""
    return VALUES.get(role(board, square) or "", 0)


def lead(board: chess.Board, side: chess.Color) -> int:
    """Return by how many pawns the side's material is the greater."""
    return sum(
        worth(board, at) * (1 if board.color_at(at) == side else -1) for at in board.piece_map()
    )


def king(board: chess.Board, side: chess.Color) -> chess.Square:
    """Return the king's square."""
    return board.pieces(chess.KING, side).pop()


def rank(square: chess.Square, side: chess.Color) -> int:
    """Return the rank from 1 to 8, as this side counts."""
    return chess.square_rank(square) + 1 if side else 8 - chess.square_rank(square)


def pawns_on(board: chess.Board, side: chess.Color, square: chess.Square, *files: int) -> SquareSet:
    """Return the side's pawns on the files at these distances from a square's."""
    near = [chess.square_file(square) + offset for offset in files]
    return SquareSet(at for at in board.pieces(chess.PAWN, side) if chess.square_file(at) in near)


def is_unopposed(board: chess.Board, side: chess.Color, square: chess.Square, *files: int) -> bool:
    """Tell whether no enemy pawn is ahead of a square on those files."""
    enemies = pawns_on(board, not side, square, *files)
    return all(rank(at, side) <= rank(square, side) for at in enemies)


def gain(board: chess.Board, move: chess.Move) -> int:
    """Return what a legal move wins if both sides take on its square for as long as that pays."""
    taken = worth(board, move.to_square)
    board.push(move)
    answers = list(board.generate_legal_moves(to_mask=chess.BB_SQUARES[move.to_square]))
    cheapest = min(answers, key=lambda answer: worth(board, answer.from_square), default=None)
    lost = max(0, gain(board, cheapest)) if cheapest else 0
    board.pop()
    return taken - lost


def to_move(board: chess.Board, side: chess.Color) -> chess.Board:
    """Return the position with this side to move."""
    board = board.copy(stack=False)
    if board.turn != side:
        board.push(chess.Move.null())
    return board


def safe_moves(board: chess.Board, square: chess.Square) -> int:
    """Count the moves of a piece that do not lose it."""
    board = to_move(board, bool(board.color_at(square)))
    moves = list(board.generate_legal_moves(from_mask=chess.BB_SQUARES[square]))
    return sum(gain(board, move) >= 0 for move in moves)


def attacks(c: Claim, field: str | dict[str, str], plies: int) -> bool:
    """Tell whether the actor attacks this piece after so many half-moves."""
    board, square = c.at(plies), square_of(field)
    return board.color_at(square) == (not c.actor) and board.is_attacked_by(c.actor, square)


def is_lined_up(c: Claim, front: str, behind: str) -> bool:
    """Tell whether the second piece would be attacked if the first one left."""
    board, target = c.end, c.square(behind)
    if not (c.stands(front, board) and c.stands(behind, board)):
        return False
    attackers = board.attackers(c.actor, target)
    board.remove_piece_at(c.square(front))
    return bool(board.attackers(c.actor, target) - attackers)


def is_guard_lost(c: Claim, guard: chess.Square, now: chess.Square) -> bool:
    """Tell whether the error ends this piece's guard of the square that the reply goes to."""
    square = c.square()
    had, has = square in c.before.attacks(guard), square in c.at(0).attacks(now)
    return had and not has and c.line[0].to_square == square


def is_undermined(c: Claim, square: chess.Square) -> bool:
    """Tell whether the defender guarded a square, stops doing so, and the actor takes there."""
    before, after, defender = c.at(c.plies - 1), c.at(c.plies + 1), c.square("defender")
    guards = [len(board.attackers(not c.actor, square)) for board in (before, after)]
    has_left = defender in (c.last.to_square, c.line[c.plies].from_square)
    is_taken = c.line[c.plies + 1].to_square == square
    return square in before.attacks(defender) and has_left and guards[1] < guards[0] and is_taken


def is_in_between(c: Claim) -> bool:
    """Tell whether a recapture is put off for a forcing move."""
    board, first = c.at(c.plies - 3), c.line[c.plies - 3]
    could_take = any(move.to_square == c.square() for move in board.generate_legal_captures())
    is_forcing = board.gives_check(first) if c.fields["is_check"] else board.is_capture(first)
    return could_take and is_forcing and c.last.to_square == c.square() != first.to_square


def is_king_attack(c: Claim) -> bool:
    """Tell whether each attacker bears on the king's squares, and each square named is hit."""
    board = c.end
    zone = SquareSet(chess.BB_KING_ATTACKS[king(board, not c.actor)]) | board.pieces(
        chess.KING, not c.actor
    )
    squares = [square_of(name) for name in c.fields["squares"]]
    return all(board.attacks(square_of(piece)) & zone for piece in c.fields["attackers"]) and all(
        square in zone and board.is_attacked_by(c.actor, square) for square in squares
    )


def is_mating_attack(c: Claim) -> bool:
    """Tell whether the line mates, with the pieces named and checks on just those squares."""
    checks = {
        mv.to_square for ply, mv in enumerate(c.line) if c.at(ply + 1).is_check() and not ply % 2
    }
    stand = all(role(c.at(0), square_of(one)) == one["role"] for one in c.fields["attackers"])
    return c.end.is_checkmate() and stand and checks == set(map(square_of, c.fields["squares"]))


def is_prevented(c: Claim) -> bool:
    """Tell whether the better move makes the reply illegal, or no longer worth playing."""
    after = c.before.copy()
    after.push(c.error)
    board, reply = c.end, c.reply[0]
    return not board.is_legal(reply) or gain(board, reply) < min(gain(after, reply), 1)


def is_more_active(c: Claim) -> bool:
    """Tell whether the actor's pieces have clearly more safe moves."""
    board = c.end
    pieces = SquareSet(board.occupied & ~board.pawns & ~board.kings)
    own, other = (
        sum(safe_moves(board, at) for at in pieces if board.color_at(at) == side)
        for side in (c.actor, not c.actor)
    )
    return own >= other + 4


def is_traded(c: Claim, kind: chess.PieceType) -> bool:
    """Tell whether each side has lost a piece of this kind."""
    return all(len(c.end.pieces(kind, s)) < len(c.before.pieces(kind, s)) for s in chess.COLORS)


def has_opposite_bishops(board: chess.Board) -> bool:
    """Tell whether each side has one bishop and no other piece, on different colours."""
    pieces = board.occupied & ~board.pawns & ~board.kings
    sets = (board.occupied_co[chess.WHITE], chess.BB_DARK_SQUARES)
    halves = all(chess.popcount(pieces & half) == 1 for half in sets)
    return pieces == board.bishops and chess.popcount(pieces) == 2 and halves


def is_passed(c: Claim) -> bool:
    """Tell whether the actor has a passed pawn on the square."""
    is_there = c.square() in c.end.pieces(chess.PAWN, c.actor)
    return is_there and is_unopposed(c.end, c.actor, c.square(), -1, 0, 1)


def is_cover(c: Claim, board: chess.Board) -> bool:
    """Tell whether a pawn on the square stands in front of the other side's king."""
    own_king = king(board, not c.actor)
    is_near = chess.square_distance(own_king, c.square()) <= 2
    return is_near and c.square() in pawns_on(board, not c.actor, own_king, -1, 0, 1)


def is_chased(c: Claim) -> bool:
    """Tell whether the piece is attacked, and moves away."""
    return attacks(c, c.fields["piece"], c.plies - 1) and c.last.from_square == c.square("piece")


def takes(c: Claim) -> bool:
    """Tell whether the line starts by taking the piece."""
    return c.stands("piece", c.at(0)) and c.end.color_at(c.square("piece")) != (not c.actor)


def count(c: Claim, side: chess.Color) -> int:
    """Count a side's pieces that bear on the piece at the start of the line."""
    return len(c.at(0).attackers(side, c.square("piece")))


RULES: dict[str, Callable[[Claim], object]] = {
    "losingCapture": lambda c: (
        c.stands("target", c.before) and c.stands("guard", c.before) and gain(c.before, c.error) < 0
    ),
    "wrongCapture": lambda c: (
        c.before.is_capture(c.error) and c.better[0].to_square == c.error.to_square
    ),
    "unsafeSquare": lambda c: takes(c) and gain(c.at(0), c.line[0]) > 0,
    "guardLeft": lambda c: is_guard_lost(c, c.error.from_square, c.error.to_square),
    "guardBlocked": lambda c: is_guard_lost(c, c.square("guard"), c.square("guard")),
    "lineOpened": lambda c: (
        c.error.from_square in SquareSet(chess.between(c.square("attacker"), c.line[0].to_square))
    ),
    "kingWeakened": lambda c: is_cover(c, c.before) and c.error.from_square == c.square(),
    "slowDevelopment": lambda c: all(
        role(c.end, square_of(one)) == one["role"] and rank(square_of(one), not c.actor) == 1
        for one in c.fields["undeveloped"]
    ),
    "lostTime": lambda c: is_chased(c) and c.error.to_square == c.square("piece"),
    "kingInCentre": lambda c: (
        c.before.is_castling(c.better[0])
        and chess.square_file(king(c.at(len(c.line)), not c.actor)) in (2, 3, 4, 5)
    ),
    "passivePiece": lambda c: safe_moves(c.end, c.square("piece")) <= c.fields["moves"],
    "matingAttack": is_mating_attack,
    "hangingPiece": lambda c: takes(c) and count(c, not c.actor) == 0,
    "outnumbered": lambda c: (
        takes(c)
        and [count(c, c.actor), count(c, not c.actor)]
        == [c.fields["attackers"], c.fields["defenders"]]
    ),
    "attackedPiece": lambda c: (
        takes(c) and worth(c.at(0), c.line[0].from_square) < worth(c.at(0), c.square("piece"))
    ),
    "recapture": takes,
    "trappedPiece": lambda c: (
        attacks(c, c.fields["piece"], c.plies) and safe_moves(c.end, c.square("piece")) == 0
    ),
    "fork": lambda c: all(
        square_of(one) in c.end.attacks(c.last.to_square) for one in c.fields["targets"]
    ),
    "doubleAttack": lambda c: all(attacks(c, one, c.plies) for one in c.fields["targets"]),
    "pin": lambda c: is_lined_up(c, "pinned", "behind"),
    "pinnedDefender": lambda c: is_lined_up(c, "pinned", "behind"),
    "pinnedTarget": lambda c: is_lined_up(c, "pinned", "behind"),
    "skewer": lambda c: is_lined_up(c, "front", "behind"),
    "discoveredAttack": lambda c: (
        c.square("target") in c.end.attacks(c.square("attacker"))
        and c.square("target") not in c.at(c.plies - 1).attacks(c.square("attacker"))
    ),
    "defenderRemoved": lambda c: is_undermined(c, c.square()),
    "deflection": lambda c: is_undermined(c, c.square()),
    "overload": lambda c: is_undermined(c, square_of(c.fields["squares"][1])),
    "inBetweenMove": is_in_between,
    "promotion": lambda c: c.last.promotion and c.last.to_square == c.square(),
    "tempo": is_chased,
    "prevention": is_prevented,
    "kingAttack": is_king_attack,
    "kingDriven": lambda c: king(c.end, not c.actor) == c.square() and c.at(c.plies - 1).is_check(),
    "kingOpened": lambda c: is_cover(c, c.at(0)) and not is_cover(c, c.end),
    "castlingLost": lambda c: (
        c.before.has_castling_rights(not c.actor) and not c.end.has_castling_rights(not c.actor)
    ),
    "castling": lambda c: c.at(0).is_castling(c.line[0]),
    "stalemate": lambda c: c.end.is_stalemate(),
    "fiftyMoves": lambda c: c.end.halfmove_clock >= 100,
    "oppositeBishops": lambda c: has_opposite_bishops(c.end),
    "passedPawn": is_passed,
    "pawnAdvance": lambda c: is_passed(c) and c.last.to_square == c.square(),
    "activeKing": lambda c: king(c.end, c.actor) == c.square() != king(c.before, c.actor),
    "tradeWhenAhead": lambda c: (
        is_traded(c, chess.PIECE_NAMES.index(c.fields["piece"])) and lead(c.end, c.actor) > 0
    ),
    "attackTraded": lambda c: is_traded(c, chess.QUEEN),
    "doubledPawns": lambda c: len(pawns_on(c.end, not c.actor, c.square(), 0)) > 1,
    "isolatedPawn": lambda c: (
        role(c.end, c.square()) == "pawn" and not pawns_on(c.end, not c.actor, c.square(), -1, 1)
    ),
    "bishopPair": lambda c: (
        len(c.end.pieces(chess.BISHOP, c.actor)) > 1 >= len(c.end.pieces(chess.BISHOP, not c.actor))
    ),
    "outpost": lambda c: (
        c.stands("piece", c.end) and is_unopposed(c.end, c.actor, c.square("piece"), -1, 1)
    ),
    "openFile": lambda c: (
        role(c.end, c.square()) == "rook"
        and not any(pawns_on(c.end, side, c.square(), 0) for side in chess.COLORS)
    ),
    "invasion": lambda c: c.stands("piece", c.end) and rank(c.square("piece"), c.actor) >= 6,
    "space": lambda c: role(c.end, c.square()) == "pawn" and rank(c.square(), c.actor) >= 4,
    "pawnBreak": lambda c: (
        c.square("target") in c.end.attacks(c.square()) & c.end.pieces(chess.PAWN, not c.actor)
    ),
    "activity": is_more_active,
}
