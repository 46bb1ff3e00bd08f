"""Command-line arguments and start-up shared by the checks that drive a UCI engine."""

import argparse
from pathlib import Path

import chess.engine


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    """Add --data."""
    text = "the folder of public data that docs/data.md describes (default: data)"
    parser.add_argument("--data", type=Path, default=Path("data"), help=text)


def data_file(args: argparse.Namespace, given: Path | None, name: str) -> Path:
    """Return the path that was given, or else this one in the data folder. It must exist."""
    path = given or Path(args.data, name)
    if not path.exists():
        raise SystemExit(f"there is no {path}: see docs/data.md, or name the folder with --data")
    return path


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    """Add ENGINE, --data, --option and --go."""
    add_data_argument(parser)
    parser.add_argument("engine", help="the engine's executable")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument(
        "--go",
        default="time=1",
        type=limit,
        help="search limit: time=SECONDS, depth=N or nodes=N (default time=1)",
    )


def limit(text: str) -> chess.engine.Limit:
    """Parse the value of --go."""
    kind, value = text.split("=")
    if kind == "time":
        return chess.engine.Limit(time=float(value))
    if kind == "depth":
        return chess.engine.Limit(depth=int(value))
    if kind == "nodes":
        return chess.engine.Limit(nodes=int(value))
    raise ValueError(kind)


def start(args: argparse.Namespace, elo: int) -> chess.engine.SimpleEngine:
    """Start the engine as near to this rating as it can be set, then apply --option."""
    engine = chess.engine.SimpleEngine.popen_uci(args.engine)
    try:
        if option := engine.options.get("UCI_Elo"):
            nearest = max(option.min or 0, min(elo, option.max or elo))
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": nearest})
        for name, value in (text.split("=", 1) for text in args.option):
            engine.configure({name: {"true": True, "false": False}.get(value.lower(), value)})
    except (chess.engine.EngineError, ValueError) as error:
        engine.close()  # An open engine would keep the interpreter from exiting.
        raise SystemExit(str(error)) from None
    return engine
