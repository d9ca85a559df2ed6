# Runs hexpost with its memory and processor time capped. Load it after common.
# shellcheck shell=bash
# shellcheck disable=SC2154 # bats sets $output

# The caps are many times what is needed: they catch a runaway, and measure nothing.
hexpost() (
    ulimit -d $((${MEMORY_MIB:-256} * 1024)) -t "${CPU_SECONDS:-20}"
    exec timeout 300 "$HEXPOST" "$@"
)

large() {
    /usr/bin/python3 -S "$PROJECT/tests/support/large.py" "$@"
}

# repeated TEXT COUNT
repeated() {
    yes -- "$1" | head -n "$2" | tr -d '\n'
}

# pad FILE BYTES: with comments.
pad() {
    local missing=$(($2 - $(wc -c <"$1")))
    yes '# a comment' | head -c "$missing" >>"$1"
}

# refused STATUS TEXT COMMAND...
refused() {
    run "-$1" hexpost "${@:3}"
    contains "$output" "$2"
}

start() {
    hexpost new "$1" --scenario "$2" --seed test --player alpha --player bravo "${@:3}" >/dev/null
}

# refused_scenario TEXT FILE
refused_scenario() {
    refused 65 "$1" new never --scenario "$2" --player alpha --player bravo
    [[ ! -e never ]]
}
