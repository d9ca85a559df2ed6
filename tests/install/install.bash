# What the tests of installing share.
# shellcheck shell=bash

# bats's own scratch folder is closed to other users, so these tests work in one that is not.
setup() {
    common_setup
    OPEN=$(mktemp -d)
    chmod 755 "$OPEN"
    mkdir -m 777 "$OPEN/games"
    export MAKEFLAGS
    MAKEFLAGS=-j$(nproc)
}

teardown() {
    rm -rf "$OPEN"
}

as_user() {
    local switch=()
    [ "$(id -u)" -ne 0 ] || switch=(setpriv --reuid nobody --regid nogroup --clear-groups)
    (cd "$OPEN/games" && "${switch[@]}" env -i HOME="$OPEN/games" "$@")
}

# plays_a_turn PROGRAM: far from any checkout, and not as root.
plays_a_turn() {
    [ "$(as_user /usr/bin/id -u)" -ne 0 ]
    as_user "$1" new duel --game capitals --set first=1 --commit --mail \
        --player 'alpha <alpha@example.org>' --player 'bravo <bravo@example.org>'
    contains "$(as_user "$1" turn duel - --as alpha <<<'move G W')" 'moves from 0401 to 0301'
    as_user "$1" verify duel
    [ "$(find "$OPEN/games/duel/private/outbox" -name '*.eml' | wc -l)" -eq 4 ]
}
