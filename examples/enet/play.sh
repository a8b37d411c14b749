#!/bin/sh
# usage: sh play.sh SERVER BOT LEVEL.obj
# A server and bots as separate processes on 127.0.0.1. One bot is killed, and another joins.
set -eu
server=$1 bot=$2 level=$3
limit=120 # seconds, after which each stops by itself
logs=$(mktemp -d)
pids=
# shellcheck disable=SC2086 # a list of words
trap 'kill $pids 2> /dev/null || true; tail -n 5 "$logs"/*.log; rm -rf "$logs"' EXIT
end=$(($(date +%s) + limit))

# start NAME PROGRAM PORT
start() {
  : > "$logs/$1.log"
  "$2" "$level" "$3" $limit >> "$logs/$1.log" &
  pids="$pids $!"
}

# await NAME PATTERN [COUNT]
await() {
  until [ "$(grep -c "$2" "$logs/$1.log")" -ge "${3-1}" ]; do
    if [ "$(date +%s)" -gt $end ]; then echo "$1 never said: $2" && exit 1; fi
    sleep 0.1
  done
}

start server "$server" 0
await server '^listening'
port=$(sed -n 's/^listening on port //p' "$logs/server.log")

start stayer "$bot" "$port"
stayer=$!
start victim "$bot" "$port"
await victim ': hit' 2
kill -KILL $!
await server timed_out

start newcomer "$bot" "$port"
await newcomer ': hit' 3
await newcomer ': was hit' 3
kill $! $stayer
wait $!
wait $stayer
await server '^peer ' 3

# A busy machine makes commands late, and each may cost a correction; those before a player's first
# are not counted. Other bits would cost one in every packet, of well over a hundred.
excused=$(awk '/ (left|dismissed): / { sum += $4 + $7 } END { print sum }' "$logs/server.log")
corrections=$(awk '/^left: / { sum += $2 } END { print sum }' "$logs/stayer.log" "$logs/newcomer.log")
[ "$corrections" -le $((excused + 10)) ]

{ cat "$level" && printf 'v 0 9 0\nv 1 9 0\nv 0 9 1\nf -1 -2 -3\n'; } > "$logs/other.obj"
level=$logs/other.obj
start stranger "$bot" "$port"
await stranger '^other_level'
