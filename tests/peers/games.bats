#!/usr/bin/env bats

load ../support/common
load ../support/history
load ../support/peer

is_over() {
    [ "$(field "$1/duel" '.result != null')" = true ]
}

# A bot moves unless its move is already signed, in which case there is only a key to wait for.
move_if_awaited() {
    if [ "$(field "$1/duel" ".awaited | index(\"$1\")")" != null ]; then
        move "$1" "$2"
    fi
}

@test "every game is played to its end between two folders, with every packet crossing another" {
    for game in "$PROJECT"/games/*/; do
        rm -rf alpha bravo
        pair "$(basename "$game")" --commit
        for _ in $(seq 600); do
            is_over alpha && is_over bravo && break
            move_if_awaited alpha easy
            move_if_awaited bravo random
            cross
        done
        contains "$(hexpost verify alpha/duel)" finished
        agreed
        sound alpha/duel
    done
}
