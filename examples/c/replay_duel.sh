#!/bin/sh
# usage: replay_duel.sh C_DUEL TOOL. The tool must replay the duel's recording to the duel's hash.
set -eu
recording=$(mktemp)
trap 'rm -f "$recording"' EXIT
played=$("$1" "$recording")
replayed=$("$2" replay "$recording")
echo "$replayed"
echo "$replayed" | grep -q "hash ${played##* }"
