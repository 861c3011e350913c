#!/bin/sh
# Writes the texts and the networks again. Needs Go and Debian's bible-kjv.
set -eu
cd "$(dirname "$0")"

extract() {
	verses=$(bible -f "$2" </dev/null)
	printf '%s\n' "$verses" | sed -E 's/^[A-Za-z]+([0-9]+):1 /Chapter \1\n/; s/^[A-Za-z]+[0-9]+:[0-9]+ //' >"$1.txt"
}

extract matthew Mat1:1-28:20
extract mark Mark1:1-16:20
extract luke Luke1:1-24:53
extract john John1:1-21:25
go test ../../plugins/io-text -run TestGospels -update
