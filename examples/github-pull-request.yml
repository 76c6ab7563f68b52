# Copy to .github/workflows/. It expects jflame's source in tools/jflame, as a submodule.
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
          fetch-depth: 2
      # What is checked out is a merge. Its first parent differs from it by this pull request alone.
      - name: Build both sides
        run: |
          git worktree add base HEAD^1
          mvn -B -q package -DskipTests -f base/pom.xml
          mvn -B -q package -DskipTests
      - uses: ./tools/jflame
        with:
          before-command: java -jar base/target/app.jar --server.port={port}
          after-command: java -jar target/app.jar --server.port={port}
          ready: http://127.0.0.1:{port}/actuator/health
          lockstep: true
          fail-over: 5%
