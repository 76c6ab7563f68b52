# Copy to .github/workflows/. The history is a branch named startup-history, which you create once, empty.
# Whoever can read that branch can read the recordings, which hold the command line: keep secrets out of it.
name: Nightly startup
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: write

concurrency: startup-history

jobs:
  startup:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/checkout@v4
        with:
          ref: startup-history
          path: history
      - name: Record tonight's runs
        run: |
          make -s -C tools/jflame -j"$(nproc)" deps all
          mvn -B -q package -DskipTests
          tools/jflame/scripts/as-text.sh tools/jflame/build/jflame record 'java -jar target/app.jar' --ready http://127.0.0.1:8080/actuator/health \
            --into history --label "$(date +%F)" -o tonight.json -q
          zstd -19 -qf --rm history/"$(date +%F)"/*/*.jfr
      - name: Keep them
        working-directory: history
        run: |
          git add .
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' commit -m "Add $(date +%F)"
          git push
      - name: Report
        run: tools/jflame/scripts/as-text.sh tools/jflame/build/jflame report history -o report --fail-over 5% --image-url= -q
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: startup-report
          path: report
