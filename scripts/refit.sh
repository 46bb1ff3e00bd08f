#!/usr/bin/env bash
# Refits the volatility and everything that imitates people, in order. docs/training.md explains each step.
# Usage: scripts/refit.sh TRAINING_FOLDER [STEP...]
set -euo pipefail
data=$(realpath "${1:?give the folder of training games}")
shift
steps=" ${*:-volatility policy blend pauses resigning technique baseline peers roster ratings mistakes lines puzzle-ratings puzzles} "
cd "$(dirname "$0")/.."

work=target/training
mkdir -p $work
for file in "$data"/*.pgn.xz "$data"/*.jsonl.xz; do
  xz -dc "$file" >"$work/$(basename "$file" .xz)"
done

online=("$work"/lichess{,-recent,-archives}.pgn "$work"/chesscom{,-archives}.pgn)

# Each step changes an embedded file, so each builds afresh.
train() { cargo run --quiet --release --features training --bin understudy-train -- "$@"; }

if [[ $steps == *" volatility "* ]]; then
  train volatility $work/over-the-board.pgn --output src/engine/eval/volatility.bin
fi
if [[ $steps == *" policy "* ]]; then
  policy() {
    train policy $work/lichess{,-recent,-2013,-unrated,-archives}.pgn \
      $work/{chesscom,chesscom-archives,over-the-board,other-masters}.pgn \
      --positions $work/positions.jsonl --positions $work/positions-extremes.jsonl "$@"
  }
  policy --passes 1.3 --checkpoint $work/first.checkpoint --output $work/first.bin
  policy --passes 0.6 --rate 0.0015 --seed 2 --start $work/first.bin \
    --checkpoint $work/second.checkpoint --output $work/second.bin
  mv $work/second.bin src/engine/human/policy/policy.bin
  rm $work/{first,second}.checkpoint
fi
if [[ $steps == *" blend "* ]]; then
  train blend "${online[@]}" --output src/engine/human/blend.bin
  train calibrate $work/positions{,-extremes}.jsonl
fi
if [[ $steps == *" pauses "* ]]; then
  train pauses "${online[@]}" --output src/engine/human/pauses.bin
fi
if [[ $steps == *" resigning "* ]]; then
  train resigning $work/lichess{-recent,}.pgn --file src/engine/human/calibration.toml
fi
if [[ $steps == *" technique "* ]]; then
  train technique "${online[@]}" $work/lichess-2013.pgn --file src/engine/human/calibration.toml
fi
if [[ $steps == *" baseline "* ]]; then
  train baseline --online $work/lichess.pgn --masters $work/other-masters.pgn \
    --output src/coach/learn/baseline.toml
fi
if [[ $steps == *" peers "* ]]; then
  train peers --online $work/lichess.pgn --online $work/lichess-recent.pgn \
    --masters $work/other-masters.pgn --output src/coach/learn/peers.toml
fi
if [[ $steps == *" roster "* ]]; then
  cargo build --quiet --release
  for name in morphy capablanca tal petrosian fischer polgar kasparov carlsen; do
    file=personalities/$name.toml
    target/release/understudy learn "$data/masters/$name.pgn" --player $name --elo 2700 --amplify 2 \
      --base $file --output $file --force
  done
  train steer "$data"/masters/*.pgn --folder personalities
fi
if [[ $steps == *" ratings "* ]]; then
  train ratings $work/lichess{,-recent,-archives}.pgn --output src/coach/rating.toml
fi
if [[ $steps == *" mistakes "* ]]; then
  train mistakes $work/lichess{,-recent}.pgn --output src/coach/report/usual.toml
fi
if [[ $steps == *" lines "* ]]; then
  train lines $work/lichess{,-recent}.pgn $work/{over-the-board,other-masters}.pgn --output src/chess/openings/lines.txt
  python3 scripts/complete_lines.py src/chess/openings/lines.txt
fi
if [[ $steps == *" puzzle-ratings "* ]]; then
  xz -dc "$data/puzzles.csv.xz" >$work/puzzles.csv
  train puzzle-ratings $work/puzzles.csv --cache $work/features.jsonl --output src/coach/puzzles/rating.json
  rm $work/features.jsonl
  train rate-puzzles --output src/coach/puzzles/stock.bin
fi
if [[ $steps == *" puzzles "* ]]; then
  train puzzles --log $work/puzzles.jsonl --output src/coach/puzzles/stock.bin
  rm $work/puzzles.jsonl
fi
