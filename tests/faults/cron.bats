#!/usr/bin/env bats
# Faults while cron plays a step.

load ../support/common
load ../support/smtp
load ../support/judge
load faults

@test "cron takes each inbox file once" {
    printf 'player bravo\nstep 1\nsay hello\n' >duel/inbox/a.txt
    cp ../orders duel/inbox/b.txt
    survives /dev/null cron .
}

@test "cron takes each reply once" {
    answer alpha "$(<../orders)"
    survives /dev/null cron .
}

@test "cron plays a default once" {
    at 01-05T09:00 cron .
    export HEXPOST_NOW=2027-01-06T09:00:00Z
    survives /dev/null cron .
}
