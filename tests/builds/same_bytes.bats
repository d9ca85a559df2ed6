#!/usr/bin/env bats
# One seed and one list of orders give the same bytes from any build, anywhere.

load ../support/common

public_bytes() {
    (cd "$1" && find scenario.txt state.txt report.txt steps -type f | LC_ALL=C sort | xargs sha256sum)
}

# play_in FOLDER GAME: sixteen steps, or to the end. The orders come from the build's own bot, so
# the bots are compared too.
play_in() {
    new_game "$1/game" "$2"
    for _ in $(seq 16); do
        [ "$(field "$1/game" .result)" = null ] || break
        play_step "$1/game"
    done
    public_bytes "$1/game"
}

@test "gcc and clang, -O0 and -O2, in other locales and time zones" {
    local games game expected
    games=$(hexpost games | sed -n 's/^\([a-z]*\): .*/\1/p')
    [ -n "$games" ]
    for game in $games; do
        expected=$(play_in "$game/first" "$game")
        contains "$expected" steps/000/00002.txt
        [ "$(HEXPOST=$HEXPOST_BUILD/gcc-O0/hexpost LC_ALL=tr_TR.UTF-8 TZ=Asia/Kathmandu \
            play_in "$game/second" "$game")" = "$expected" ]
        [ "$(HEXPOST=$HEXPOST_BUILD/clang-O0/hexpost LC_ALL=de_DE TZ=Pacific/Chatham \
            HEXPOST_NOW='' play_in "$game/third" "$game")" = "$expected" ]
        [ "$(HEXPOST=$HEXPOST_BUILD/clang-O2/hexpost LC_ALL=C TZ=America/St_Johns \
            play_in "$game/fourth" "$game")" = "$expected" ]
    done
}
