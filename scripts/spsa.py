#!/usr/bin/env python3
"""Tune the search's numbers by SPSA, with a build that has the `tuning` feature.

Each trial is a pair of games between two settings, with every number a step up in one and a step
down in the other. The log holds all that is learned, so a run goes on from where the last stopped.
"""

import argparse
import json
import math
import os
import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# A number's option reaches this many steps either way from its default.
REACH = 3
# The share of a step that one won game moves a number by. It has halved after this many trials.
FIRST_RATE = 0.04
HALVING_TRIALS = 800


@dataclass
class Number:
    """One of the search's numbers, and where the tuning has brought it."""

    name: str
    default: int
    least: int
    most: int
    value: float

    @property
    def step(self) -> float:
        """Give how far a trial moves it."""
        return (self.most - self.least) / (2 * REACH)

    def moved(self, steps: float) -> float:
        """Give the value this many steps away, within its range."""
        return min(max(self.value + steps * self.step, self.least), self.most)


def read_numbers(engine: str) -> list[Number]:
    """Ask the engine for them. Unlike its other options, they are in lower case."""
    answer = subprocess.run([engine], input="uci\n", check=True, capture_output=True, text=True)
    pattern = r"option name ([a-z_]+) type spin default (\S+) min (\S+) max (\S+)"
    return [
        Number(name, int(default), int(least), int(most), int(default))
        for name, default, least, most in re.findall(pattern, answer.stdout)
    ]


def play_pair(args: argparse.Namespace, numbers: list[Number], signs: dict[str, int]) -> int:
    """Return by how many games the setting with these signs beats its opposite."""
    command = [args.fastchess]
    for name, side in (("Plus", 1), ("Minus", -1)):
        command += ["-engine", f"name={name}", f"cmd={args.engine}"]
        for number in numbers:
            # Rounded by lot, so that small numbers move smoothly too.
            value = math.floor(number.moved(side * signs[number.name]) + random.random())
            command.append(f"option.{number.name}={value}")
    command += ["-each", f"tc={args.clock}", "timemargin=100", "option.Hash=16"]
    command += ["option.Move Overhead=1", "-rounds", "1", "-repeat"]
    command += ["-openings", f"file={args.openings}", "format=epd", "order=random"]
    command += ["-srand", str(random.getrandbits(31))]
    command += ["-resign", "movecount=3", "score=300", "twosided=true"]
    command += ["-draw", "movenumber=20", "movecount=6", "score=10"]
    command += ["-autosaveinterval", "0", "-config", f"outname={os.devnull}"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    wins, losses = re.findall(r"Wins: (\d+), Losses: (\d+)", output)[-1]
    return int(wins) - int(losses)


def learn(numbers: list[Number], trial: int, signs: dict[str, int], lead: int) -> None:
    """Move each number towards the setting that won."""
    rate = FIRST_RATE / (1 + trial / HALVING_TRIALS)
    for number in numbers:
        number.value = number.moved(rate * lead * signs.get(number.name, 0))


def main() -> None:
    """Play the trials that the log lacks, and print the numbers."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="a build with the `tuning` feature")
    parser.add_argument("--openings", type=Path, required=True, help="an .epd file")
    parser.add_argument("--log", type=Path, required=True, help="use a new one for new defaults")
    parser.add_argument("--trials", type=int, default=4000, help="counting those in the log")
    parser.add_argument("--clock", default="0.6+0.006", help="seconds+increment")
    parser.add_argument("--fastchess", default="fastchess")
    args = parser.parse_args()
    numbers = read_numbers(args.engine)
    if not numbers:
        parser.error(f"{args.engine} was not built with the `tuning` feature")
    with args.log.open("a+", buffering=1) as log:
        log.seek(0)
        earlier = [json.loads(line) for line in log]
        for trial, (signs, lead) in enumerate(earlier):
            learn(numbers, trial, signs, lead)
        for trial in range(len(earlier), args.trials):
            signs = {number.name: random.choice((-1, 1)) for number in numbers}
            lead = play_pair(args, numbers, signs)
            log.write(json.dumps([signs, lead]) + "\n")
            learn(numbers, trial, signs, lead)
    for number in numbers:
        print(f"{number.name} = {round(number.value)}, from {number.default}")


if __name__ == "__main__":
    main()
