#!/bin/sh
# The baseline for git and mail: publishes the step just played in each GAME, as a host's own
# script would. The two messages are ready-made, in the folder LETTERS.
#
#     sh publish.sh SMTP-URL LETTERS GAME...
set -eu

url=$1
letters=$2
shift 2
for game in "$@"; do
    git -C "$game" -c core.fsync=objects,reference add .
    git -C "$game" -c core.fsync=objects,reference commit -q -m 'A step'
    for player in alpha bravo; do
        curl -q -sS --noproxy '*' "$url" --mail-from judge@example.org \
            --mail-rcpt "$player@example.org" -T "$letters/$player.eml"
    done
done
