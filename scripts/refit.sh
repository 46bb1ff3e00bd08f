#!/usr/bin/env bash
# Refits everything that imitates people, in order. docs/training.md explains each step.
# Usage: scripts/refit.sh TRAINING_FOLDER [STEP...]
set -euo pipefail
data=$(realpath "${1:?give the folder of training games}")
shift
steps=" ${*:-policy calibrate baseline roster} "
cd "$(dirname "$0")/.."

work=target/training
mkdir -p $work
for name in lichess.pgn over-the-board.pgn other-masters.pgn positions.jsonl; do
  xz -dc "$data/$name.xz" >$work/$name
done

# Each step changes an embedded file, so each builds afresh.
train() { cargo run --quiet --release --features training --bin understudy-train -- "$@"; }

if [[ $steps == *" policy "* ]]; then
  train policy $work/{lichess,over-the-board,other-masters}.pgn \
    --positions $work/positions.jsonl --output src/human/policy.bin
fi
if [[ $steps == *" calibrate "* ]]; then
  train calibrate --positions $work/positions.jsonl --games $work/lichess.pgn \
    --file src/human/calibration.toml
fi
if [[ $steps == *" baseline "* ]]; then
  train baseline --online $work/lichess.pgn --masters $work/other-masters.pgn \
    --output src/learn/baseline.toml
fi
if [[ $steps == *" roster "* ]]; then
  cargo build --quiet --release
  for name in morphy capablanca tal petrosian fischer polgar kasparov carlsen; do
    file=personalities/$name.toml
    target/release/understudy learn "$data/masters/$name.pgn" --player $name --elo 2700 \
      --base $file --output $file --force
  done
fi
