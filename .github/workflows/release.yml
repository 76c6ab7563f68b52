# A tag such as v1.2.3 publishes the static file for both architectures, each tested on its own kind of machine.
name: Release
on:
  push:
    tags: ['v[0-9]*']

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:12
      # The tests make namespaces and control groups.
      options: --privileged --init
    env:
      FILE: jflame-linux-${{ matrix.arch }}
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends make git ca-certificates
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make -s -j"$(nproc)" deps test-static
      - name: Check the tag, and name the files
        run: |
          test "$(build/static/jflame --version)" = "jflame ${GITHUB_REF_NAME#v}"
          install -D build/static/jflame "release/$FILE"
          cp build/static/NOTICES "release/$FILE.NOTICES.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.arch }}
          path: release

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum jflame-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes 'CHANGELOG.md lists the changes, and docs/install.md says how to install.' jflame-* SHA256SUMS
