#!/usr/bin/env bats
# The limits on maps, forces and the length of a game.

load ../support/common
load capped

# largest GAME UNITS: 99 by 99 with that many a side is played by every bot, drawn and verified.
largest() {
    large battle "$1" 99 99 "$2" >scenario
    start duel scenario
    [[ $(field duel '[.cells, .units] | map(length) | join(" ")') == "9801 $((2 * $2))" ]]
    local level player
    for level in random easy hard random; do
        player=$(field duel '.awaited[0]')
        hexpost suggest duel --as "$player" --level "$level" --seed test >orders
        hexpost check duel orders >/dev/null
        hexpost turn duel orders >/dev/null
    done
    (($(field duel .step) >= 2))
    [[ $(wc -L <duel/report.txt) -le 80 ]]
    hexpost show duel --format png -o map.png
    hexpost show duel --format html -o page.html
    hexpost replay duel --format html -o replay.html
    hexpost verify duel
}

# beyond GAME UNITS TEXT: a larger map or force is refused, the force with TEXT.
beyond() {
    local size
    for size in '100 99' '99 100' '700 700' '200000 2' '4 100000'; do
        # shellcheck disable=SC2086 # columns and rows
        large battle "$1" $size 1 >scenario
        refused_scenario 99 scenario
    done
    for size in $(($2 + 1)) 4000; do
        large battle "$1" 99 99 "$size" >scenario
        refused_scenario "$3" scenario
    done
}

@test "capitals plays its ten divisions a side on 99 by 99" {
    largest capitals 10
}

@test "counters plays 250 a side on 99 by 99" {
    largest counters 250
}

@test "bacd plays 250 a side on 99 by 99" {
    largest bacd 250
}

@test "larger maps and forces are refused by their limits" {
    beyond capitals 10 'A to J'
    beyond counters 250 250
    beyond bacd 250 250
}

step_key() {
    printf 'step %d' "$1" | openssl dgst -sha256 -hmac test "${@:2}"
}

# skip_to STEP: the game as it stands after step 1, renumbered. Only its last step can be replayed.
skip_to() {
    local file
    file=$(printf 'duel/steps/%03d/%05d.txt' $(($1 / 100)) "$1")
    mkdir -p "${file%/*}"
    sed -i "s/^step .*/step $1/" duel/state.txt
    sed -e "s/^step .*/step $1/" \
        -e "s/^key .*/key $(step_key "$1" -r | cut -c-64)/" \
        -e "s/^promise .*/promise $(step_key $(($1 + 1)) -binary | sha256sum | cut -c-64)/" \
        -e "s/^state .*/state $(sha256sum <duel/state.txt | cut -c-64)/" \
        duel/steps/000/00001.txt >"$file"
}

# Without `show`, which replays a game from its start.
play_to() {
    local player
    for player in alpha bravo alpha bravo alpha bravo; do
        if hexpost suggest duel --as "$player" --level random --seed test >orders; then
            hexpost turn duel orders >/dev/null
        fi
        if grep -qx "step $1" duel/state.txt; then return; fi
    done
    false
}

@test "step 99,999 ends any game in a draw, and publishes the seed" {
    local game
    for game in capitals baghchal hexwar counters bacd; do
        new_game duel "$game"
        play_to 1
        skip_to 99997
        play_to 99999
        grep -i 'draw.*99,999 steps' duel/report.txt
        grep -qx 'seed test' duel/steps/999/99999.txt
        refused 1 'ended at step 99999' turn duel - --as alpha <<<resign
        rm -r duel
    done
}
