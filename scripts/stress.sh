#!/bin/sh
# The long forms of the reliability tests, which take about an hour.
# Usage: scripts/stress.sh [tests] [soak] [fuzz]     (default: all three)
# FUZZTIME is how long each fuzz target runs (default: 2m).
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- tests soak fuzz

# CI=true makes a test that cannot mount fail, where it would skip.
stress() { STRESS=1 CI=true go test -count=1 -timeout=1h -v "$@"; }

for part; do
	case $part in
	tests)
		stress ./cmd/claudemdfs -skip Soak
		stress ./fs ./agents ./views/report/...
		;;
	soak)
		stress ./cmd/claudemdfs -run Soak
		;;
	fuzz)
		for package in $(go list ./...); do
			for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz'); do
				echo "== $package $target"
				go test -run '^$' -fuzz "^$target\$" -fuzztime "${FUZZTIME:-2m}" "$package"
			done
		done
		;;
	*)
		echo "usage: $0 [tests] [soak] [fuzz]" >&2
		exit 2
		;;
	esac
done
