#!/bin/sh
# Usage: fetch.sh ARCH FOLDER. Unpacks Debian 12's static libraries for ARCH into FOLDER, and gathers their licences in
# FOLDER/NOTICES. They come from this machine's apt sources; nothing is installed, so any ARCH will do.
set -eu
arch=$1
packages='libc6-dev libcairo2-dev libpixman-1-dev libfreetype-dev libbrotli-dev libfontconfig-dev libpng-dev libzstd-dev
    zlib1g-dev libdeflate-dev libisal-dev libxxhash-dev libjansson-dev libexpat1-dev libpcre2-dev libprotobuf-c-dev
    libunistring-dev libyaml-dev libarchive-dev liblzma-dev libbz2-dev nettle-dev libcurl4-openssl-dev libnghttp2-dev
    libssl-dev fonts-liberation2'
# The kernel's headers, and the packages that hold licences for those above.
others='linux-libc-dev base-files libbz2-1.0'

grep -qx VERSION_CODENAME=bookworm /etc/os-release ||
    { echo "make static needs Debian 12, whose packages hold the static libraries; use a debian:12 container" >&2; exit 1; }

rm -rf "$2"
mkdir -p "$2/apt/lists/partial" "$2/isal"
cd "$2/apt"

sources=
apt() {
    # shellcheck disable=SC2086 # a list of words
    apt-get -qq -o APT::Architecture="$arch" -o APT::Architectures="$arch" -o APT::Sandbox::User="$(id -un)" \
        -o Dir::State="$PWD" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD" $sources "$@"
}

# Of this machine's sources only Debian's own are used, and their source packages too.
apt update
# shellcheck disable=SC2016 # apt fills these in
apt indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' | sort -u |
    sed 's/^/deb /p; s/^deb/deb-src/' >sources.list
sources='-o Dir::Etc::SourceList=./sources.list -o Dir::Etc::SourceParts=/dev/null'
apt update
# shellcheck disable=SC2086 # lists of words
apt download $packages $others
for file in *.deb; do dpkg-deb -x "$file" ..; done

# Debian has no static ISA-L.
apt source --download-only libisal
tar -xf libisal_*.orig.tar.* -C ../isal --strip-components=1

{
    cat <<'TEXT'
jflame's static file holds code and a font from the Debian 12 packages below. `apt-get source PACKAGE=VERSION` gives each
one's source. To link jflame with other versions of them, see docs/install.md in jflame's source.

This software is based in part on the work of the FreeType Team.
TEXT
    for package in $packages; do
        printf '\n======== %s %s\n\n' "$package" "$(dpkg-deb -f "$package"_*.deb Version)"
        cat "../usr/share/doc/$package/copyright"
    done
    for licence in Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3 MPL-1.1; do
        printf '\n======== /usr/share/common-licenses/%s\n\n' $licence
        cat ../usr/share/common-licenses/$licence
    done
} >NOTICES
mv NOTICES ..
cd .. && rm -r apt
