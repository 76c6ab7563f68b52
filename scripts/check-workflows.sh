#!/bin/sh
# Usage: check-workflows.sh BUILD. Checks the workflows, and the examples' use of action.yml, with actionlint.
# Debian has no actionlint, so it comes from PATH, or from conda-forge into BUILD if micromamba is there.
set -eu
mkdir -p "$1"
tools=$(cd "$1" && pwd)/actionlint
PATH=$PATH:$tools/bin
if ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "The workflows were NOT checked: put actionlint or micromamba on PATH." >&2
        exit 0
    fi
    micromamba create -q -y -p "$tools" -c conda-forge actionlint >/dev/null
fi

# Laid out as a user's repository, so that actionlint finds the action's inputs.
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
mkdir -p "$project/.git" "$project/.github/workflows" "$project/tools/jflame"
cp .github/workflows/*.yml examples/github-*.yml "$project/.github/workflows"
cp action.yml "$project/tools/jflame"
cd "$project" && actionlint
