#!/usr/bin/env bash
# Refits everything that imitates people, in order. docs/training.md explains each step.
# Usage: scripts/refit.sh TRAINING_FOLDER [STEP...]
set -euo pipefail
data=$(realpath "${1:?give the folder of training games}")
shift
steps=" ${*:-policy blend pauses baseline roster} "
cd "$(dirname "$0")/.."

work=target/training
mkdir -p $work
for file in "$data"/*.pgn.xz "$data"/*.jsonl.xz; do
  xz -dc "$file" >"$work/$(basename "$file" .xz)"
done

# Each step changes an embedded file, so each builds afresh.
train() { cargo run --quiet --release --features training --bin understudy-train -- "$@"; }

if [[ $steps == *" policy "* ]]; then
  train policy $work/lichess{,-recent,-2013,-unrated}.pgn $work/{chesscom,over-the-board,other-masters}.pgn \
    --positions $work/positions.jsonl --positions $work/positions-extremes.jsonl --passes 0.72 \
    --checkpoint $work/policy.checkpoint --output $work/policy.bin
  mv $work/policy.bin src/human/policy/policy.bin
  rm $work/policy.checkpoint
fi
if [[ $steps == *" blend "* ]]; then
  train blend $work/lichess{,-recent}.pgn --output src/human/blend.bin
  train calibrate $work/positions{,-extremes}.jsonl
fi
if [[ $steps == *" pauses "* ]]; then
  train pauses $work/lichess.pgn --file src/human/calibration.toml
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
