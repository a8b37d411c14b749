#!/bin/sh
# usage: same_duel.sh C_DUEL MONO CSHARP_DUEL. Both must print the same wounds and the same hash.
set -eu
in_c=$("$1")
in_csharp=$("$2" "$3")
printf 'In C:\n%s\nIn C#:\n%s\n' "$in_c" "$in_csharp"
echo "$in_c" | grep -q 'hash [0-9a-f]\{16\}$'
[ "$in_c" = "$in_csharp" ]
