#!/bin/bash
# Usage: races.sh JFLAME, built with ThreadSanitizer. The inputs are long enough for every stage to be cut into parts.
set -euo pipefail
jflame=$(realpath "$1")
root=$(realpath "$(dirname "$0")/..")
data=$root/tests/data spring=$root/samples/spring
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export TSAN_OPTIONS="halt_on_error=1 suppressions='$root/tests/races.supp'"

passed=0
check() {
    "$jflame" "$@" --jobs 4 -q || { echo "not ok - jflame $*"; exit 1; }
    passed=$((passed + 1))
}

zstd -qdc "$spring"/*/cpu-* >long.collapsed
check render long.collapsed --full --width 8000 -o out.svg -o out.html -o out.speedscope.json
check render long.collapsed --reverse --rename spring=other --exclude Unsafe --highlight Bean -o out.png
gzip -k1 long.collapsed
check render long.collapsed.gz -o out.json
check render out.speedscope.json -o out.json
check diff "$spring/2cpu" "$spring/1cpu" -o out.html
check diff "$data"/path/future-with-decoy/{before,after} -o out.html
check render "$data/jfr/async-large.jfr.zst" -o out.html
# A copy of a chunk would be skipped, so each gets another last byte in its time.
zstd -qdc "$data/jfr/jdk17-1cpu.jfr.zst" >chunk.jfr
for byte in a b c; do head -c 39 chunk.jfr; printf %s $byte; tail -c +41 chunk.jfr; done >chunks.jfr
check render chunks.jfr -o out.json
awk 'BEGIN { for (i = 0; i < 60000; i++) printf "java %d %d.0: 1 cpu-clock:\n\t1 leaf%d (a)\n\t2 main (a)\n\n", i % 4, i, i % 5000 }' >perf.txt
check render perf.txt -o out.json

# A quiet stretch, a regression, and a name that needs another font.
runs=("$spring"/2cpu/cpu-*)
for night in 0 1 2 3 4 5 6 7; do
    mkdir -p "nights/$night-夜"
    cp "${runs[@]:night:3}" "nights/$night-夜"
done
cp -r "$spring/slow-bean" nights/8
cp -r "$spring/slow-bean" nights/9
check report nights -o report
check report nights -o report --baseline 8

# Progress shows on a terminal, after a second.
script -qec "{ cat long.collapsed; sleep 1.5; } | '$jflame' render - -q -o out.json" /dev/null </dev/null >terminal ||
    { cat terminal; exit 1; }
grep -q Reading terminal
echo "$((passed + 1)) passed, 0 failed"
