#!/bin/sh
# Runs the unit tests given as arguments, then the Node tests in TESTS, and counts them all.
set -u

log=$(mktemp)
trap 'rm -f "$log"' EXIT

{
    for program; do
        CMOCKA_MESSAGE_OUTPUT=TAP "$program" || echo "not ok - $program"
    done
    # shellcheck disable=SC2086 # the names have no spaces
    node --test --test-reporter=tap ${TESTS:-tests/browser/*.test.js tests/cli/*.test.js} || echo "not ok - node"
} >"$log" 2>&1

passed=$(grep -cE '^ *ok ' "$log")
failed=$(grep -cE '^ *not ok ' "$log")
[ "$failed" -eq 0 ] || awk '/^ *not ok / { left = 30 } /^ *(ok |# Subtest)/ { left = 0 } left-- > 0 || /^(# [^S]|==)/' "$log" | cut -c1-300
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
