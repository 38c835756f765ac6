#!/bin/sh
# Loads build/love/graze in every way that a game ships, from outside the checkout.
set -eu
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME="$work/säve folder" LUA_PATH= LUA_CPATH=

expect() {
  wanted=$1
  shift
  said=$(cd / && "$@" 2>&1)
  case $said in *"$wanted"*) ;; *) echo "$GRAZE_NAME: $* says: $said"; exit 1 ;; esac
}

for GRAZE_NAME in graze libs/graze libs.graze; do
  export GRAZE_NAME
  folder=game/$(echo $GRAZE_NAME | tr . /)
  rm -rf game game.love "$XDG_DATA_HOME"
  cp -R "$root/spec/system/game" game
  mkdir -p game/libs
  cp -R "$root/build/love/graze" "$folder"
  (cd game && zip -qr ../game.love .)
  cat "$(command -v love)" game.love >fused
  chmod +x fused
  expect loaded love "$work/game"
  [ ! -d "$XDG_DATA_HOME/love/graze-test/graze-binaries" ]
  expect loaded "$work/fused"
  # The threads took turns, so the first one's copy served them all.
  [ "$(ls "$XDG_DATA_HOME/graze-test/graze-binaries" | wc -l)" = 1 ]

  # Each game waits before it makes a folder, so that another makes it first.
  games=
  for tenths in 1 2 3 4 5 6; do
    expect loaded strace -f -o /dev/null -e 'trace=/^mkdir' -e "inject=/^mkdir:delay_enter=${tenths}00ms" \
      love "$work/game.love" &
    games="$games $!"
  done
  for game in $games; do wait "$game"; done
  truncate -s 1000 "$XDG_DATA_HOME"/love/graze-test/graze-binaries/*
  expect loaded love "$work/game.love"
done

rm -r "$folder"/bin/*/*
expect "is missing. Run \`make love\`" love "$work/game"
# As on Android, where the library is found by LÖVE's own searcher.
mkdir game/graze
cp "$root/build/jit/graze/core.so" game/graze
expect loaded love "$work/game"
rm -r game/graze
for binary in "$folder"/bin/*; do cp "$root/build/5.4/graze/core.so" "$binary/graze.so"; done
expect "was built for Lua 5.4, not LuaJIT" love "$work/game"
cp -R "$root/build/love/graze/bin" "$folder"
sed -i 's/^local VERSION = .*/local VERSION = "99"/' "$folder/init.lua"
expect "but the Lua files are 99" love "$work/game"

cp -R "$root/build/playground" playground
cat "$root/spec/system/autoplay.lua" >>playground/main.lua
expect played env ALSOFT_DRIVERS=null xvfb-run -a -s "-screen 0 1280x800x24" love "$work/playground"

cp -R "$root/examples/tutorial" "$root/build/love/graze" .
mv graze tutorial
cat >>tutorial/main.lua <<'LUA'
function love.keyboard.isDown(key) return key == "right" end
for _ = 1, 130 do love.update(1 / 60) end
love.update = nil
love.graphics.captureScreenshot(function(image)
  image:encode("png", "tutorial.png")
  print("played")
  os.exit(0)
end)
LUA
expect played env ALSOFT_DRIVERS=null timeout 60 xvfb-run -a love "$work/tutorial"
mkdir -p "$root/build/screenshots"
cp "$XDG_DATA_HOME"/love/*/*.png "$root/build/screenshots"
echo "shipping with LÖVE passed"
