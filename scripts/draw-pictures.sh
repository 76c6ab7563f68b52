#!/bin/sh
# Usage: draw-pictures.sh JFLAME. Redraws the pictures that the README and the manual show.
set -eu
jflame=$1
out=docs/pictures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$jflame" diff samples/spring/2cpu/cpu-* --vs samples/spring/slow-bean --interval 10ms -q -o $out/slow-bean.png
"$jflame" diff samples/spring/2cpu samples/spring/1cpu --interval 10ms -q -o $out/one-cpu.png
"$jflame" render samples/spring/1cpu --interval 10ms -q -o $out/render.png
"$jflame" diff samples/warmup/warmup-0 samples/warmup/warmup-5000 --interval 1ms --view side-by-side -q -o $out/warm-up.png
"$jflame" diff tests/data/path/future-with-decoy/before tests/data/path/future-with-decoy/after --view timeline -q -o $out/timeline.png
"$jflame" diff tests/data/path/future-with-decoy/before tests/data/path/future-with-decoy/after --label old --label new -q -o $out/start.png
"$jflame" report samples/warmup --interval 1ms --baseline warmup-0 -q -o "$scratch/report"
cp "$scratch/report/trend.png" $out/trend.png

# This one is measured, so it needs a JDK and a quiet machine, and its figures differ from one time to the next.
root=$PWD
jflame=$(realpath "$jflame")
cd "$scratch"
"$jflame" tune "javac -d {dir} '$root/tests/apps/Steps.java'" --label javac --budget 40s -q -o "$root/$out/tune.png"
