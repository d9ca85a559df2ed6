#!/usr/bin/env bats
# Each game from start to end by replies, with cron as the only driver.

load ../support/common
load ../support/smtp
load servers

@test "capitals" {
    mail_duel capitals --commit --deadline 3d --seed test
    play_by_replies
}

@test "baghchal" {
    mail_duel baghchal --commit --set captures=1
    play_by_replies
}

@test "counters" {
    mail_duel counters --commit --seed test
    play_by_replies
}

@test "hexwar, where the judge shares a player's mailbox and leaves their mail unread" {
    judge_at alpha "imaps://127.0.0.1:$IMAPS_PORT"
    printf 'From: aunt@example.org\nSubject: lunch\n\nresign\n' | post
    printf 'From: friend@example.org\nSubject: a link\n\nHave you tried hexpost?\n' | post
    mail_duel hexwar/near --commit --set limit=8 --seed test
    play_by_replies
    [ "$(found 'UNSEEN OR FROM aunt FROM friend')" = 2 ]
    [ "$(found 'SEEN HEADER X-Hexpost ""')" = 0 ]
    [ "$(mail_count aunt) $(mail_count friend)" = "0 0" ]
}

@test "bacd, with sealed orders" {
    mail_duel bacd --commit --seed test
    play_by_replies
}
