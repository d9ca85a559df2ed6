#!/usr/bin/env bats
# Faults in the commands that people and mail servers run.
# shellcheck disable=SC2317 # `survives` calls `again`

load ../support/common
load ../support/smtp
load ../support/judge
load faults

@test "turn plays its step wholly or not at all" {
    makes_or_not duel/steps/000/00001.txt turn duel ../orders
}

@test "the last step packs the history and mails it" {
    printf 'player alpha\nresign\n' >../orders
    makes_or_not duel/steps/000/00001.txt turn duel ../orders
}

@test "new makes a whole game or none" {
    rm -r duel
    # Each new game has a random id.
    sent() {
        grep -rh '^Message-Id:' "$SMTP/mail" | sort -u | cut -d: -f1 | uniq -c
    }
    makes_or_not duel new duel --game baghchal --seed test --commit --mail --deadline 1d \
        --player 'alpha <alpha@example.org>' --player 'bravo <bravo@example.org>'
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
