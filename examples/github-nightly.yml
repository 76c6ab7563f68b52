# Copy to .github/workflows/. The history is a branch named startup-history, which you create once, empty.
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
          night=history/$(date +%F)
          mkdir -p "$night"
          for run in 1 2 3; do
            ci/record-startup.sh . "$night/cpu-$run.collapsed"
          done
          zstd -19 -f --rm "$night"/*.collapsed
      - name: Keep them
        working-directory: history
        run: |
          git add .
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' commit -m "Add $(date +%F)"
          git push
      - name: Report
        run: |
          make -s -C tools/jflame -j"$(nproc)" deps all
          tools/jflame/build/jflame report history -o report --interval 10ms --fail-over 5% --image-url= -q
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: startup-report
          path: report
