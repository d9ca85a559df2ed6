#!/bin/sh
# Usage: copy_tree.sh BUILD TREE
# Makes TREE a copy of the project with one more game. The objects in BUILD are copied with their
# times, so that only the game and the list of games need compiling.
set -eu
build=$1
tree=$2

rm -rf "$tree"
mkdir -p "$tree/build"
tar -c --format=posix --exclude=node_modules Makefile contrib docs games src templates tests |
    tar -x -C "$tree"
(cd "$build" && find src tests -name '*.[od]' | tar -c --format=posix -T -) | tar -x -C "$tree/build"
# The dependency files name their objects by BUILD.
find "$tree/build" -name '*.d' -exec sed -i "1s|^$build/|build/|" {} +

cp -R tests/sixth/src tests/sixth/games "$tree"
echo 'RULESET(summit)' >>"$tree/src/rules/list.def"
