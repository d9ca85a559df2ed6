# Two copies of a game with no judge, in alpha/duel and bravo/duel. Load it after common.
# shellcheck shell=bash

# invite GAME [OPTION]...: alpha's copy, before any packet.
invite() {
    new_game alpha/duel "$1" --peer --as alpha "${@:2}" 2>/dev/null
}

# send FROM TO [IMPORT OPTION]...: leaves the packet in the file packet.
send() {
    hexpost export "$1/duel" -o packet
    hexpost import "$2/duel" packet "${@:3}" >/dev/null 2>&1
}

# pair GAME [OPTION]...: both copies, at step 0.
pair() {
    invite "$@"
    send alpha bravo --seed other
    send bravo alpha
    send alpha bravo
}

# Both export before either imports.
cross() {
    hexpost export alpha/duel -o from-alpha
    hexpost export bravo/duel -o from-bravo
    hexpost import alpha/duel from-bravo >/dev/null 2>&1
    hexpost import bravo/duel from-alpha >/dev/null 2>&1
}

# give PLAYER ORDERS: to their own copy.
give() {
    hexpost turn "$1/duel" - --as "$1" <<<"$2" >/dev/null
}

# move PLAYER [LEVEL]: a bot's orders, if theirs are awaited.
move() {
    local orders
    orders=$(hexpost suggest "$1/duel" --as "$1" --level "${2:-random}" --seed test 2>/dev/null) || return 0
    give "$1" "$orders"
}

# agreed: the copies have the same public files, which verify accepts.
agreed() {
    diff -r -x private -x inbox -x .git alpha/duel bravo/duel
    contains "$(hexpost verify bravo/duel)" "both players' signatures"
}
