#!/bin/bash
# Usage: fuzz.sh FUZZER SECONDS [READER...]. Fuzzes each reader from its corpus, or with 0 seconds only replays that.
# What a run finds stays beside the fuzzer; an input that showed a fault belongs in the corpus once it is fixed.
set -eu
fuzzer=$1 seconds=$2
shift 2
corpus=$(dirname "$0")/corpus
[ $# -gt 0 ] || mapfile -t all < <(ls "$corpus")

for reader in "${@:-${all[@]}}"; do
    found=$fuzzer-$reader
    mkdir -p "$found"
    # Large seeds are stored compressed; mutations reach the reader only from plain ones.
    for seed in "$corpus/$reader"/*; do
        case $reader:$seed in
        source:* | archive:*) cp "$seed" "$found" ;;
        *) zstd -qdcf "$seed" >"$found/$(basename "$seed" .zst)" ;;
        esac
    done
    if [ "$seconds" -eq 0 ]; then limit=-runs=0; else limit=-max_total_time=$seconds; fi
    if ! "$fuzzer" "$limit" -timeout=20 -rss_limit_mb=3000 -artifact_prefix="$found-" "$found" >"$found.log" 2>&1; then
        tail -n 60 "$found.log"
        exit 1
    fi
    echo "$reader: $(grep '^Done' "$found.log")"
done
