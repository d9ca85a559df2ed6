#!/usr/bin/env bats
# Faults in one player's copy of a game with no judge.
# shellcheck disable=SC2317 # `survives` calls `again`

load ../support/common
load ../support/smtp
load ../support/judge
load ../support/peer
load faults

# The working folder is bravo's, at step 0. alpha's first move waits in ../packet.
setup() {
    judge_setup
    mkdir -p bravo
    mv hexpost.conf Maildir bravo
    pair capitals --commit --mail --set first=1
    give alpha 'move G W'
    hexpost export alpha/duel -o packet
    cd bravo || return
    hexpost cron .
}

@test "import resolves the other's move once" {
    again() {
        [[ $1 == 0 ]] && return
        [[ $1 =~ ^(74|137)$ ]] || return
        said=$(unharmed import duel ../packet 2>&1) || contains "$said" repeated
    }
    survives /dev/null import duel ../packet
}

@test "turn signs and sends one move" {
    hexpost import duel ../packet
    hexpost suggest duel --as bravo --level random >../orders
    again() {
        [[ $1 == 0 ]] && return
        [[ $1 =~ ^(74|137)$ ]] || return
        said=$(unharmed turn duel ../orders 2>&1) || contains "$said" final
    }
    survives /dev/null turn duel ../orders
}
