#!/bin/sh
# usage: sh no_tick_in.sh NM "OBJECT;OBJECT..."
# Of the objects, only that of steps.cpp may hold any stage of a tick.
set -eu
holders=$(echo "$2" | tr ';' '\n' | while read -r object; do
  if "$1" -C "$object" | grep -q 'aimstep::CharacterTurn<'; then basename "$object"; fi
done)
echo "A tick is in: $holders"
[ "${holders%.*}" = steps.cpp ]
