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

# acts_once REFUSAL COMMAND...: run again after a fault, it works or says REFUSAL.
acts_once() {
    local refusal=$1 command=("${@:2}")
    again() {
        [[ $1 == 0 ]] && return
        [[ $1 =~ ^(74|137)$ ]] || return
        said=$(unharmed "${command[@]}" 2>&1) || contains "$said" "$refusal"
    }
    survives /dev/null "${command[@]}"
}

@test "import resolves the other's move once" {
    acts_once repeated import duel ../packet
}

@test "turn signs and sends one move" {
    hexpost import duel ../packet
    hexpost suggest duel --as bravo --level random >../orders
    acts_once final turn duel ../orders
}
