#!/usr/bin/env bash
# Makes the shipped French weights, going on from those in use. The minutes are for one H100 with 16 cores.
#
#   python scripts/training_texts.py DATA TEXTS
#   scripts/train_shipped.sh base DATA TEXTS OUTPUT    writes OUTPUT/base, and OUTPUT/unprojected on the way
#   scripts/train_shipped.sh fast DATA TEXTS OUTPUT    distils the model in use into OUTPUT/fast
set -eu
step=$1 data=$2 texts=$3 output=$4
mkdir -p "$output"

labels=(--texts "$data" --french "$data/french-reference/train.jsonl")
for file in data/{short,sense}-sentences.txt data/french-labels/{tweets,assembly,news,written,senses}.jsonl; do
  labels+=(--french "$file")
done

if [ "$step" = fast ]; then
  raw=()
  for name in tweets tweets news news news parliament everyday written written written; do raw+=(--distil "$texts/$name.jsonl"); done
  exec rolecast train "${raw[@]}" "${labels[@]}" --output "$output/fast" --layers 4 --width 256 \
    --epochs 4.5 --minutes "${MINUTES:-5}" --checkpoint-seconds 900
fi

all=("${labels[@]}" --no-corrections --english "$data/english-propbank/train.conllup"
  --frame-files "$data/english-propbank/frames.tar.xz" --deep "$data/french-deep/train.jsonl"
  --coreference "$data/french-coreference/democrat-dev.conll")
for name in sequoia-ud-train gsd-ud-dev fqb-ud-test parisstories-ud-train; do
  all+=(--treebank "$data/treebanks/fr_$name.conllu")
done
for name in verbs nouns expressions; do all+=(--dictionary "data/french-$name.txt"); done

# The spare cores project as many pairs as they can while the first run has the GPU.
split -n r/12 --additional-suffix .tsv "$texts/pairs.tsv" "$output/pairs-"
projected=()
for pairs in "$output"/pairs-*.tsv; do
  projected+=(--projected "$pairs.filtered.jsonl")
  (
    ROLECAST_DEVICE=cpu ROLECAST_THREADS=1 timeout "${PROJECTION_SECONDS:-122}" \
      rolecast label "$pairs" --format bilingual 2>"$pairs.log" | head -n -1 >"$pairs.jsonl"
    rolecast corpus filter "$pairs.jsonl" --output "$pairs.filtered.jsonl" >>"$pairs.log" 2>&1
  ) &
done
ROLECAST_THREADS=5 rolecast train "${all[@]}" --start-from "${ROLECAST_MODEL_DIR:-shared/rolecast_models/weights}" \
  --output "$output/unprojected" --epochs 5 --minutes "${MINUTES:-1.6}" --seed 2
wait
rolecast train "${all[@]}" "${projected[@]}" --start-from "$output/unprojected" \
  --output "$output/base" --epochs 5 --minutes "${MINUTES:-2}" --seed 3
