"""Lets Understudy's personality talk to its opponent on Lichess, resign, and offer draws.

Copy this to lichess-bot's folder, use lichess-bot-chat.yml as config.yml, and add this line to
homemade.py there: from understudy_chat import understudy
"""

import logging
from typing import Any

import chess
import chess.engine
from lib import lichess, model
from lib.engine_wrapper import UCIEngine

# Lichess dislikes chatty bots, and refuses a longer message.
MOST_LINES = 5
MOST_CHARACTERS = 140
SOURCE = "info string lichess-bot-source:"
OFFER = "info string Understudy "

logger = logging.getLogger(__name__)


def shortened(text: str) -> str:
    """Cut a line to what Lichess takes. It counts UTF-16 units, so an emoji is two."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MOST_CHARACTERS:
        return text
    start = units[: 2 * (MOST_CHARACTERS - 3)].decode("utf-16-le", "ignore")
    return start.rsplit(" ", 1)[0] + "..."


# lichess-bot looks for a class that has the name of the executable.
class understudy(UCIEngine):
    """Plays as the UCI engine does, and posts its remarks to the players' chat."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Start the engine for one game."""
        super().__init__(*args, **kwargs)
        self.said = 0
        self.remark = ""
        self.offer = ""
        self.previous_line = ""
        # python-chess keeps only the last string of a search, so the lines are read as they come.
        self.engine.protocol.line_received = self.hear

    def hear(self, line: str) -> None:
        """Note an offer, or a remark: the string with the speaker's name before the source."""
        if line.startswith(OFFER):
            self.offer = line.removeprefix(OFFER)
        elif line.startswith(SOURCE):
            speaker, is_found, _ = self.previous_line.removeprefix("info string ").partition(": ")
            if is_found and line.removeprefix(SOURCE).startswith(speaker[:20]):
                self.remark = self.previous_line.removeprefix("info string ")
        self.previous_line = line

    def search(
        self,
        board: chess.Board,
        time_limit: chess.engine.Limit,
        ponder: bool,
        draw_offered: bool,
        root_moves: Any,
    ) -> Any:
        """Do what the engine has said it would. On Lichess, to offer a draw in turn accepts it."""
        self.offer = ""
        result = super().search(board, time_limit, ponder, draw_offered, root_moves)
        result.resigned |= self.offer == "resigns"
        result.draw_offered |= self.offer == "offers a draw"
        result.draw_offered |= draw_offered and self.offer == "would accept a draw"
        return result

    def play_move(
        self, board: chess.Board, game: model.Game, li: lichess.Lichess, *args: Any, **kwargs: Any
    ) -> None:
        """Move first, so that talk costs no time on the clock."""
        self.remark = ""
        super().play_move(board, game, li, *args, **kwargs)
        if self.remark and self.said < MOST_LINES:
            self.said += 1
            try:
                li.chat(game.id, "player", shortened(self.remark))
            except OSError:
                logger.warning("A remark could not be posted.")
