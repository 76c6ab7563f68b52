#!/bin/bash
# The GitHub action's way to a jflame, which ends up at the step's output `path`.
#   prepare  take the file JFLAME_BINARY. Without one, install the packages and give the cache's `key`
#   build    build it, for when the cache had none
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
path=$RUNNER_TEMP/jflame-binary/jflame

take_given() {
    [ -f "$JFLAME_BINARY" ] || { echo "jflame: the input binary names no file; give the path of the static file" >&2; exit 2; }
    # A download loses the permission to run.
    install -D -m 755 -- "$JFLAME_BINARY" "$path"
    "$path" --version || { echo "jflame: the input binary does not run here; give the one for $(uname -m)" >&2; exit 2; }
    { command -v jq && command -v curl; } >/dev/null || "$source/scripts/install-packages.sh" action
}

# A build holds for one source, on one release of one distribution.
cache_key() {
    cd "$source"
    {
        grep -E '^(ID|VERSION_ID)=' /etc/os-release
        find . \( -path ./.git -o -path ./build -o -path ./node_modules \) -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c1-32
}

case ${1:-} in
prepare)
    echo "path=$path" >>"$GITHUB_OUTPUT"
    if [ -n "${JFLAME_BINARY:-}" ]; then
        take_given
    else
        "$source/scripts/install-packages.sh" build action
        key=$(cache_key)
        echo "key=jflame-$(uname -m)-$key" >>"$GITHUB_OUTPUT"
    fi
    ;;
build)
    make -s -C "$source" -j"$(nproc)"
    install -D -s "$source/build/jflame" "$path"
    ;;
*)
    echo "usage: provide-binary.sh prepare|build" >&2
    exit 2
    ;;
esac
