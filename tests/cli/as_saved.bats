#!/usr/bin/env bats
# Every kind of file that people write, as Windows, word processors and phones save it.

load ../support/common
load ../support/peer

WAYS=(notepad unicode ansi old_mac web_page careless)

# Each filters a file.
notepad() { printf '\xef\xbb\xbf' && sed 's/$/\r/'; }
unicode() { sed 's/$/\r/' | iconv -t UTF-16; }
ansi() { sed 's/$/\r/' | iconv -t CP1252; }
old_mac() { tr '\n' '\r'; }
web_page() { sed 's/ /\xc2\xa0/g'; }
careless() { sed 's/$/ \t/' | head -c -1; }

# reads_alike FILE COMMAND...: the command prints the same for each way of saving the file.
reads_alike() {
    local way
    cp "$1" original
    "${@:2}" >expected
    [[ -s expected ]]
    for way in "${WAYS[@]}"; do
        "$way" <original >"$1"
        "${@:2}" >actual
        diff expected actual
    done
}

set_up() {
    rm -rf fresh
    hexpost new fresh --scenario battle --seed test --player alpha --player bravo >/dev/null
    grep -v '^scenario ' fresh/state.txt
}

@test "each game's orders" {
    local game
    for game in capitals baghchal hexwar counters bacd; do
        new_game "$game" "$game"
        hexpost suggest "$game" --as "$(field "$game" '.awaited[0]')" --level random --seed test >orders
        echo 'say Café – à 5 €' >>orders
        reads_alike orders hexpost check "$game" orders --format json
        [[ $(jq -r '.messages[0].text' actual) == 'Café – à 5 €' ]]
    done
}

@test "each game's scenario" {
    local game
    for game in capitals baghchal hexwar counters bacd; do
        hexpost scenario "$game" >battle
        reads_alike battle set_up
    done
}

@test "a scenario's game, title and options may be in quotes" {
    hexpost scenario baghchal | sed -E 's/^title = .*/title = Café/; s/^(\w+) = (.*)/\1 = “\2”/' >battle
    set_up
    [[ $(field fresh '"\(.ruleset) \(.title)"') == 'baghchal Café' ]]
}

@test "the configuration, and a template that it names" {
    new_game duel baghchal
    mkdir café
    printf '# Our club\n[report]\ntemplates = café\n' >hexpost.conf
    printf '{{! Ours }}\n{{#players}}\nCafé:{{ name }}\n{{/players}}\n' >café/report.mustache
    reads_alike hexpost.conf hexpost show duel
    WAYS=(notepad unicode ansi old_mac web_page)
    reads_alike café/report.mustache hexpost show duel
    [[ $(<actual) == $'Café:alpha\nCafé:bravo' ]]
}

play_inbox() {
    rm -rf games
    new_game games/duel baghchal
    install -D orders games/duel/inbox/orders.txt
    touch -d 2020-01-01 games/duel/inbox/orders.txt
    hexpost cron games >/dev/null
    cat games/duel/steps/000/00001.txt
}

@test "a file in the inbox" {
    printf 'player alpha\nstep 1\nplace C3\n' >orders
    reads_alike orders play_inbox
    grep -x '  place C3' actual
}

join_game() {
    rm -rf bravo
    hexpost import bravo/duel packet --seed other >/dev/null
    cat bravo/duel/scenario.txt
}

@test "a packet" {
    invite baghchal
    hexpost export alpha/duel -o packet
    reads_alike packet join_game
}
