"""What the measuring scripts share."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import chess
import chess.engine

STOCKFISH = "/usr/games/stockfish"


@dataclass
class Tally:
    """One side's results in a match."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __str__(self) -> str:
        """Give the results and the score, with its 95% margin."""
        games = self.wins + self.draws + self.losses
        score = (self.wins + self.draws / 2) / games
        variance = (self.wins + self.draws / 4) / games - score**2
        margin = 1.96 * math.sqrt(max(variance, 0) / games)
        return f"+{self.wins} ={self.draws} -{self.losses}: {score:.1%} +/- {margin:.1%}"


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    """Return the position after a move."""
    board = board.copy(stack=False)
    board.push(move)
    return board


def play_out(
    board: chess.Board,
    white: chess.engine.SimpleEngine | None,
    black: chess.engine.SimpleEngine | None,
    limits: tuple[chess.engine.Limit, chess.engine.Limit],
    script: Callable[[chess.Board], chess.Move] = lambda board: random.choice(
        list(board.legal_moves)
    ),
) -> chess.Color | None:
    """Play to the end and return the winner. The script moves for a missing engine."""
    game = object()
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        engine, limit = (white, limits[0]) if board.turn else (black, limits[1])
        move = engine.play(board, limit, game=game).move if engine else None
        board.push(move or script(board))
    return not board.turn if board.is_checkmate() else None


def won_ending(pieces: str, rng: random.Random) -> chess.Board:
    """Return a random position of White's king and these pieces, all safe, against a bare king."""
    while True:
        board = chess.Board(None)
        squares = rng.sample(chess.SQUARES, len(pieces) + 2)
        for square, letter in zip(squares, "kK" + pieces, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        is_safe = all(chess.square_distance(squares[0], other) > 1 for other in squares[1:])
        if is_safe and board.is_valid() and not board.is_insufficient_material():
            return board


def count_mates(
    engine: chess.engine.SimpleEngine, pieces: str, starts: int, limit: chess.engine.Limit
) -> int:
    """Count the random starts from which the engine mates Stockfish within fifty moves."""
    rng, limits = random.Random(1), (limit, chess.engine.Limit(nodes=10_000))
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as defender:
        boards = (won_ending(pieces, rng) for _ in range(starts))
        return sum(play_out(board, engine, defender, limits) is chess.WHITE for board in boards)
