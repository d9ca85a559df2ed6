#!/usr/bin/env bats
# These games show that old games still open. Never play them again to get this to pass.

load ../support/common

@test "every archived game verifies, and replays to its end" {
    for archive in "$PROJECT"/games/*/archive; do
        contains "$(hexpost verify "$archive")" finished
        hexpost replay "$archive" >replayed
        contains "$(cat replayed)" "$(field "$archive" .hash)"
        contains "$(tail -8 replayed)" "== Luck"
    done
}
