#!/bin/sh
# Plays the game in games/capitals/demo, and leaves it in FOLDER to look at.
#
#     sh contrib/demo.sh HEXPOST FOLDER
set -eu

hexpost=$1
game=$2/duel
rm -rf "$game"
mkdir -p "$2"
# With no server named the mail waits as files, whatever the user's own configuration says.
HEXPOST_CONFIG=$2/hexpost.conf
export HEXPOST_CONFIG
printf '[mail]\nfrom = Hexpost <judge@example.org>\n' >"$HEXPOST_CONFIG"

"$hexpost" new "$game" --game capitals --seed demo --commit --mail \
    --player 'alpha <alpha@example.org>' --player 'bravo <bravo@example.org>'
for orders in games/capitals/demo/*.txt; do
    printf '\n$ hexpost turn %s %s\n\n' "$game" "$orders"
    "$hexpost" turn "$game" "$orders"
done

cat <<END

The game is in $game. Things to try:

  git -C $game log -p
  ls $game/private/outbox
  $hexpost verify $game
  $hexpost replay $game --format html -o $2/replay.html
END
