#!/bin/bash
# Runs a command so that GitHub's runner takes nothing that it prints, such as a frame named ##[error]x, for an order.
[ -n "${GITHUB_ACTIONS:-}" ] || exec "$@"
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
echo "::stop-commands::$token"
# The runner reads the two streams in no fixed order.
"$@" 2>&1
status=$?
printf '\n::%s::\n' "$token"
exit $status
