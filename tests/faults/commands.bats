#!/usr/bin/env bats
# Faults in the commands that people and mail servers run.
# shellcheck disable=SC2317 # `survives` calls `again`

load ../support/common
load ../support/smtp
load ../support/judge
load faults

@test "turn plays its step wholly or not at all" {
    again() {
        case $1 in
        0) ;;
        74) [ ! -e duel/steps/000/00001.txt ] && unharmed turn duel ../orders >/dev/null ;;
        137) [ -e duel/steps/000/00001.txt ] || unharmed turn duel ../orders >/dev/null ;;
        *) false ;;
        esac
    }
    survives /dev/null turn duel ../orders
}

@test "receive loses no order that it has not asked to have again" {
    last_mail alpha | reply_from alpha@example.org "$(<../orders)" >../reply
    again() {
        [[ $1 == 0 ]] || { [[ $1 =~ ^(75|137)$ ]] && unharmed receive . <../reply; }
    }
    survives ../reply receive .
}

@test "cron sends a late notice, and counts the grace from it" {
    export HEXPOST_NOW=2027-01-05T09:00:00Z
    survives /dev/null cron .
}
