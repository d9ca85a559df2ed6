#!/usr/bin/env bats
# What a new game gets without asking. HEXPOST is the binary that has summit added.

load ../support/common
load ../support/mail

@test "a whole game is committed, mailed, verified and drawn" {
    new_game duel summit 2>/dev/null
    while [ "$(field duel .result)" = null ]; do
        hexpost suggest duel --as "$(field duel '.awaited[0]')" --level hard |
            hexpost turn duel - --commit --mail >/dev/null
    done
    step=$(field duel .step)
    contains "$(hexpost show duel)" "the summit was reached"
    [ "$(git -C duel rev-list --count main)" = $((step + 1)) ]
    [ "$(grep -l '^To: .*alpha@example.org' duel/private/outbox/*.eml | wc -l)" -ge "$step" ]
    hexpost verify duel
    hexpost show duel --format png >map.png
    [ "$(head -c 4 map.png | tail -c 3)" = PNG ]
    hexpost show duel --format html >page.html
    grep -q "the summit was reached" page.html
}

@test "a reply plays a turn, and a mistake is answered" {
    mail_game summit --set slips=0
    reply alpha 'climb west'
    told alpha "W is off the map"
    at_step 0
    reply alpha 'Hello!\nClimb east.'
    told bravo "climbs to 0203"
    hexpost show games/duel --format html >page.html
    grep -q '"order":"climb W"' page.html
}

@test "the archive replays" {
    hexpost verify "$PROJECT/games/summit/archive"
}
