# Copy to .github/workflows/. It expects jflame's source in tools/jflame, as a submodule, and a script of yours that
# builds the checkout it is given, starts it under the profiler, and writes one file: see docs/recording.md.
name: Startup
on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  startup:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - name: Record both sides in turn, on one machine
        run: |
          mkdir -p profiles/base profiles/head
          for run in 1 2 3; do
            ci/record-startup.sh base "profiles/base/cpu-$run.collapsed"
            ci/record-startup.sh . "profiles/head/cpu-$run.collapsed"
          done
      - uses: ./tools/jflame
        with:
          before: profiles/base
          after: profiles/head
          interval: 10ms
          fail-over: 5%
