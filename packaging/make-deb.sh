#!/bin/sh
# Usage: make-deb.sh ROOT VERSION FOLDER. Packs the installation under ROOT into a .deb in FOLDER.
set -eu
root=$(cd "$1" && pwd)

command -v dpkg-shlibdeps >/dev/null || { echo "make deb needs the package dpkg-dev" >&2; exit 1; }

strip "$root/usr/bin/jflame"
gzip -9n "$root/usr/share/man/man1/jflame.1"

# dpkg-shlibdeps wants to run in a source package.
mkdir "$root/debian" "$root/DEBIAN"
touch "$root/debian/control"
libraries=$(cd "$root" && dpkg-shlibdeps -O usr/bin/jflame 2>/dev/null | sed 's/^shlibs:Depends=//')
rm -r "$root/debian"
[ -n "$libraries" ]

cat >"$root/DEBIAN/control" <<CONTROL
Package: jflame
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: jflame maintainers
Section: devel
Priority: optional
Depends: $libraries, libarchive13 | libarchive13t64, libyaml-0-2, libcurl4, fonts-liberation2 | fonts-liberation
Description: flame graph renderer and JVM startup diff
 Compares profiles of two JVM startups, names the cause of a change,
 and draws it as a picture for a pull request or as a page to explore.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$3"
