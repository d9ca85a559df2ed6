#!/usr/bin/env bats
# The Debian package.

load ../support/common
load install

teardown() {
    [ -z "${installed:-}" ] || dpkg --purge hexpost
    rm -rf "$OPEN"
}

@test "the package is hardened, installs, and plays" {
    make -C "$PROJECT" deb BUILD="$PWD"
    local package
    package=$PWD/hexpost_$(hexpost --version | cut -d' ' -f2)-1_$(dpkg --print-architecture).deb
    local program=/usr/bin/hexpost
    # Only root can install, and a copy that is already installed is not ours to replace.
    if [ "$(id -u)" -eq 0 ] && [ ! -e $program ]; then
        installed=yes
        dpkg --install "$package"
    else
        dpkg-deb --extract "$package" "$OPEN/root"
        program=$OPEN/root$program
    fi
    plays_a_turn "$program"
    contains "$(dpkg-deb --field "$package" Depends)" libgit2
    contains "$(dpkg-deb --contents "$package")" /usr/share/man/man1/hexpost.1.gz
    run -0 readelf --wide --file-header --program-headers --dynamic --dyn-syms "$program"
    for mark in Position-Independent GNU_RELRO BIND_NOW __stack_chk_fail _chk@; do
        contains "$output" $mark
    done
}
