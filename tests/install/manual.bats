#!/usr/bin/env bats
# The manual pages and shell completion keep up with the program.

load ../support/common

setup() {
    common_setup
    PATH=$(dirname "$HEXPOST"):$PATH
    COMPLETION=$PROJECT/contrib/completion
}

plain_page() {
    mandoc -T ascii -O width=999 "$PROJECT/docs/man/$1" | sed 's/.\x08//g'
}

@test "the manual pages are clean" {
    # From their own folder, where their references to each other resolve before they are installed.
    cd "$PROJECT/docs/man"
    mandoc -Tlint hexpost*
}

@test "hexpost(1) has every command and option" {
    local page
    page=$(plain_page hexpost.1)
    while read -r command; do
        grep -qE "^ +$command( |$)" <<<"$page"
        for option in $(hexpost "$command" --help | grep -oE '^  (-., )?--[a-z-]+' | grep -o -e '--.*'); do
            contains "$page" "$option"
        done
    done < <(sed -n 's/^COMMAND(\(.*\))/\1/p' "$PROJECT/src/cli/commands.def")
}

@test "hexpost.conf(5) and the manual have every key" {
    local page keys
    page=$(plain_page hexpost.conf.5)
    keys=$(find "$PROJECT/src" -name setting.c -exec sed -n 's/^ *{"[a-z]*", "\([a-z_]*\)".*/\1/p' {} +)
    contains "$keys" smtp_url
    for key in $keys; do
        contains "$page" " $key"
        contains "$(cat "$PROJECT/docs/configuration.md")" "\`$key\`"
    done
}

@test "every link in the manual leads somewhere" {
    local count=0
    for page in "$PROJECT"/README.md "$PROJECT"/docs/*.md; do
        while read -r link; do
            ls "$(dirname "$page")/$link"
            count=$((count + 1))
        done < <(grep -oE '\]\([^):#]+[)#]' "$page" | sed 's/^..//; s/.$//')
    done
    [ $count -gt 20 ]
}

bash_offers() {
    # shellcheck source=contrib/completion/hexpost.bash
    source "$COMPLETION/hexpost.bash"
    read -ra COMP_WORDS <<<"$1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _hexpost hexpost "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
    echo "${COMPREPLY[*]}"
}

fish_offers() {
    fish --no-config -c "source '$COMPLETION/hexpost.fish'; complete -C '$1'"
}

# zsh completes only at a terminal, so this types the line into one and reads what it becomes.
zsh_offers() {
    zsh -f -s "$COMPLETION" "$1" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D"
zpty -w shell "$2"$'\t\C-aecho LINE=$((6*7)) '
zpty -r -m shell line '*LINE=42 *'$'\n'
zpty -d shell
print -r -- ${line##*LINE=42}
END
}

@test "bash, zsh and fish complete commands, options and their values" {
    for shell in bash zsh fish; do
        contains "$(${shell}_offers 'hexpost sugg')" suggest
        contains "$(${shell}_offers 'hexpost new duel --dead')" --deadline
        contains "$(${shell}_offers 'hexpost new duel --game capitals/e')" capitals/even
        contains "$(${shell}_offers 'hexpost show duel --format p')" png
    done
}
