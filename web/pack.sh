#!/bin/sh
# pack.sh GAME OUTPUT [FLAG...] takes a game through the manual's steps for the web. The flags are love.js's.
set -eu
game=$1
output=$2
shift 2
[ -f "$game/main.lua" ] || { echo "$game has no main.lua" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -RL "$game/." "$work/game"
[ -n "$(find "$work/game" -path '*/graze/init.lua')" ] || cp -R lua/graze "$work/game"
(cd "$work/game" && zip -qr ../game.love . -x '*graze/bin/*' '*graze/definitions/*' '.git/*')
# love.js refuses a game that is larger than the memory that it starts with.
memory=$((($(wc -c <"$work/game.love") / 65536 + 1024) * 65536))
node build/npm/node_modules/love.js/index.js --title "$(basename "$game")" --memory $memory "$@" "$work/game.love" "$output"
cp build/wasm/graze-web/* "$output"
sed -i 's|^\( *\)</head>|\1  <script src="graze.js"></script>\n&|' "$output/index.html"
