#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing, for the groups named: build, test, lint, bench, action,
# deb, static, and amd64 or arm64 for a cross compiler.
set -eu

packages_of() {
    case $1 in
    build)
        echo gcc libc6-dev make pkg-config esbuild libcairo2-dev libfreetype-dev libfontconfig-dev libpng-dev \
            libzstd-dev zlib1g-dev libdeflate-dev libisal-dev libxxhash-dev libjansson-dev libexpat1-dev libpcre2-dev \
            libarchive-dev libyaml-dev libunistring-dev libprotobuf-c-dev protobuf-c-compiler fonts-liberation2
        # Its flavours conflict, and any will do.
        pkg-config --exists libcurl 2>/dev/null || echo libcurl4-openssl-dev
        ;;
    test)
        echo libcmocka-dev jq curl zsh bsdutils unzip zstd zip xz-utils bzip2 openssl cmark-gfm libxml2-utils librsvg2-bin fonts-noto-cjk
        echo firefox-esr webkit2gtk-driver xvfb
        # Either may have come from elsewhere.
        command -v node >/dev/null || echo nodejs
        command -v npm >/dev/null || echo npm
        command -v javac >/dev/null || echo default-jdk-headless
        command -v mvn >/dev/null || echo maven
        command -v chromium >/dev/null || echo chromium
        ;;
    deb) echo dpkg-dev ;;
    static) echo gcc libc6-dev make nasm xz-utils esbuild protobuf-c-compiler ;;
    "$(dpkg --print-architecture 2>/dev/null)") ;;
    amd64) echo gcc-x86-64-linux-gnu libc6-dev-amd64-cross ;;
    arm64) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
    action) echo jq curl ca-certificates ;;
    bench) echo hyperfine time zstd librsvg2-bin ;;
    lint) echo clang clang-format clang-tidy libclang-rt-dev shellcheck ;;
    *)
        echo "unknown group $1" >&2
        exit 2
        ;;
    esac
}

wanted=$(for group; do packages_of "$group"; done)
if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Install the equivalents of: $wanted" >&2
    exit 1
fi

set --
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
done
if [ $# -eq 0 ]; then
    echo "All packages are installed."
    exit 0
fi

echo "Installing: $*"
as_root=$([ "$(id -u)" -eq 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
