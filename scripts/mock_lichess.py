#!/usr/bin/env python3
"""A stand-in for Lichess on loopback, to try lichess-bot without an account.

It challenges the bot to one standard game and one of Chess960, moves at random, asks !eval once,
prints what it sees, and exits with status 0 if both games reach their end and no message is too
long for Lichess.
"""

import argparse
import json
import queue
import random
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import chess

Json = dict[str, object]
BOT: Json = {"id": "bot", "name": "Bot", "title": "BOT", "rating": 1500}
GUEST: Json = {"id": "guest", "name": "Guest", "rating": 1234}
SECONDS, INCREMENT = 30, 0
ASKING_PLY = 6
MOST_CHARACTERS = 140


class Game:
    """A game between the bot and a random mover."""

    def __init__(self, name: str, board: chess.Board, side: chess.Color) -> None:
        """Seat the bot on this side."""
        self.name, self.board, self.side = name, board, side
        self.events: queue.Queue[Json] = queue.Queue()
        self.ended = threading.Event()
        self.chat: list[str] = []
        self.left, self.since = float(SECONDS), time.monotonic()
        self.terms: Json = {
            "id": name,
            "variant": {"key": name, "name": name.title()},
            "rated": False,
            "speed": "bullet",
            "perf": {"name": "Bullet"},
            "initialFen": board.fen() if board.chess960 else "startpos",
        }

    def challenge(self) -> Json:
        """Return the event that offers this game."""
        clock = {"type": "clock", "limit": SECONDS, "increment": INCREMENT}
        people = {"challenger": GUEST, "destUser": BOT, "color": chess.COLOR_NAMES[not self.side]}
        return {"type": "challenge", "challenge": self.terms | people | {"timeControl": clock}}

    def start(self) -> None:
        """Send the whole game, as the stream begins."""
        white, black = (BOT, GUEST) if self.side else (GUEST, BOT)
        clock = {"initial": 1000 * SECONDS, "increment": 1000 * INCREMENT}
        full = {"type": "gameFull", "white": white, "black": black, "clock": clock, "createdAt": 0}
        self.events.put(self.terms | full | {"state": self.reply()})

    def reply(self) -> Json:
        """Move if it is the guest's turn, and return the state."""
        if self.board.turn != self.side and not self.board.is_game_over():
            self.board.push(random.choice(list(self.board.legal_moves)))
        self.since = time.monotonic()
        moves = " ".join(move.uci() for move in self.board.move_stack)
        state: Json = {"type": "gameState", "moves": moves, "status": "started"}
        state |= dict.fromkeys(("wtime", "btime"), int(1000 * self.left))
        state |= dict.fromkeys(("winc", "binc"), 1000 * INCREMENT)
        if self.board.is_checkmate():
            state |= {"status": "mate", "winner": chess.COLOR_NAMES[not self.board.turn]}
        elif self.board.is_game_over():
            state["status"] = "draw"
        return state

    def move(self, text: str) -> None:
        """Play the bot's move, which must be legal, and answer it."""
        if self.board.ply() >= 2:
            self.left += INCREMENT - (time.monotonic() - self.since)
        self.board.push_uci(text)
        if self.board.ply() // 2 == ASKING_PLY // 2:
            question: Json = {"username": "Fan", "text": "!eval", "room": "spectator"}
            self.events.put({"type": "chatLine"} | question)
        time.sleep(0.2)
        self.events.put(self.reply())
        if self.board.is_game_over():
            self.ended.set()


GAMES = {
    "standard": Game("standard", chess.Board(), chess.WHITE),
    "chess960": Game("chess960", chess.Board.from_chess960_pos(707), chess.BLACK),
}
EVENTS: queue.Queue[Json] = queue.Queue()


class Handler(BaseHTTPRequestHandler):
    """The part of the bot API that a game needs."""

    protocol_version = "HTTP/1.1"

    def log_message(self, *_: object, **__: object) -> None:
        """Keep quiet."""

    def answer(self, value: object) -> None:
        """Send JSON."""
        body = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def stream(self, events: queue.Queue[Json]) -> None:
        """Send events as they come, and a blank line each idle second."""
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        while True:
            try:
                line = json.dumps(events.get(timeout=1)) + "\n"
            except queue.Empty:
                line = "\n"
            try:
                self.wfile.write(f"{len(line):x}\r\n{line}\r\n".encode())
            except OSError:
                return

    def do_GET(self) -> None:
        """Answer a question or open a stream."""
        match urlsplit(self.path).path.split("/")[2:]:
            case ["stream", "event"]:
                self.stream(EVENTS)
            case ["bot", "game", "stream", name]:
                GAMES[name].start()
                self.stream(GAMES[name].events)
            case ["account"]:
                self.answer(BOT | {"username": "Bot", "perfs": {}})
            case ["users", "status"]:
                self.answer([{"online": True}])
            case _:
                self.answer({"nowPlaying": []})

    def do_POST(self) -> None:
        """Take an action of the bot's."""
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        match urlsplit(self.path).path.split("/")[2:]:
            case ["token", "test"]:
                return self.answer({body: {"scopes": "bot:play", "userId": "bot"}})
            case ["challenge", name, "accept"]:
                game = {"id": name, "gameId": name, "opponent": {"username": "Guest"}}
                EVENTS.put({"type": "gameStart", "game": game})
            case ["challenge", name, "decline"]:
                print(f"{name}: declined", flush=True)
                GAMES[name].ended.set()
            case ["bot", "game", name, "move", text]:
                GAMES[name].move(text)
            case ["bot", "game", name, "chat"]:
                room, text = (parse_qs(body)[key][0] for key in ("room", "text"))
                GAMES[name].chat.append(text)
                print(f"{name}, {room} chat ({len(text)} characters): {text}", flush=True)
        return self.answer({"ok": True})


def main() -> None:
    """Serve the games one after the other."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8960)
    server = ThreadingHTTPServer(("127.0.0.1", parser.parse_args().port), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for name, game in GAMES.items():
        EVENTS.put(game.challenge())
        game.ended.wait(300)
        board = game.board
        print(f"{name}: {board.result()} in {board.ply()} half-moves, {game.left:.0f} s left")
        time.sleep(3)
    is_played = all(game.board.is_game_over() and game.left > 0 for game in GAMES.values())
    fits = all(len(text) <= MOST_CHARACTERS for game in GAMES.values() for text in game.chat)
    sys.exit(not (is_played and fits))


if __name__ == "__main__":
    main()
