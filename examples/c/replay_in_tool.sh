#!/bin/sh
# usage: replay_in_tool.sh PROGRAM TOOL
# The program writes a recording and prints its hash last. The tool must replay it to that hash.
set -eu
recording=$(mktemp)
trap 'rm -f "$recording"' EXIT
played=$("$1" "$recording")
replayed=$("$2" replay "$recording")
echo "$replayed"
echo "$replayed" | grep -q "hash ${played##* }"
