#!/bin/sh
# debian_source.sh PACKAGE FOLDER unpacks a Debian package's original source into a new folder.
set -eu
package=$1
folder=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/parts" "$work/lists/partial" "$work/source"
# A private list of source archives leaves the system's own alone.
cat /etc/apt/sources.list /etc/apt/sources.list.d/*.list 2>/dev/null | sed -n 's/^deb /deb-src /p' >"$work/sources.list"
for list in /etc/apt/sources.list.d/*.sources; do
  [ ! -f "$list" ] || sed 's/^Types:.*/Types: deb-src/' "$list" >"$work/parts/${list##*/}"
done
apt="apt-get -qq -o Dir::Etc::SourceList=$work/sources.list -o Dir::Etc::SourceParts=$work/parts -o Dir::State::Lists=$work/lists -o Dir::Cache=$work"
# An archive that has no sources does no harm.
(cd "$work" && { $apt update 2>/dev/null || true; } && $apt source --download-only "$package" >/dev/null 2>&1) ||
  { echo "cannot download the source of Debian's $package" >&2; exit 1; }
tar -xf "$work/$package"_*.orig.tar.* -C "$work/source"
[ -d "$work/source/src" ] || mv "$work"/source/*/* "$work/source"
mkdir -p "$(dirname "$folder")"
rm -rf "$folder"
mv "$work/source" "$folder"
