#!/bin/sh
# Usage: scripts/platforms/test.sh DIR [windows] [arm64]     (default: both)
#
# Runs what can be run of other platforms on a Debian x86-64 machine, as root:
#
#   windows  the Windows cases, through the real Windows binary under Wine
#   arm64    the short form of every test, built for arm64 Linux, under qemu
#
# It keeps Wine and qemu in DIR, and installs patchelf and npm if they are missing.
# It is no part of .ci/run.
set -eu

[ $# -gt 0 ] || { echo "usage: $0 DIR [windows] [arm64]" >&2; exit 2; }
mkdir -p "$1"
dir=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- windows arm64
cd "$(dirname "$0")/../.."

test_windows() {
	for program in patchelf npm; do
		command -v "$program" >/dev/null || apt-get install -qq -y --no-install-recommends "$program"
	done
	scripts/platforms/install-wine.sh "$dir/wine"
	GOOS=windows GOARCH=amd64 go build -o "$dir/claudemdfs.exe" ./cmd/claudemdfs
	go run ./scripts/record -wine "$dir/wine" -against "$dir/claudemdfs.exe"
}

test_arm64() {
	qemu=$dir/qemu/usr/bin/qemu-aarch64-static
	if [ ! -x "$qemu" ]; then
		(cd "$dir" && apt-get -qq download qemu-user-static && dpkg-deb --extract qemu-user-static_*.deb qemu && rm qemu-user-static_*.deb)
	fi
	# The tests start arm64 programs themselves, so the kernel has to hand those to qemu.
	# In a user namespace (Linux 6.7 or later) that setting is private, and ends with the run.
	# The package's own rule is used, with the path of our copy.
	rule=$(grep '^:' "$dir/qemu/usr/lib/binfmt.d/qemu-aarch64.conf" | cut -d : -f 1-6):$qemu:F
	# shellcheck disable=SC2016 # The inner shell expands its argument.
	unshare --map-root-user --mount sh -ec '
		mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
		printf %s "$1" >/proc/sys/fs/binfmt_misc/register
		GOARCH=arm64 CI=true go test -count=1 -timeout=1h ./...' sh "$rule"
}

for platform; do
	echo "== $platform"
	case $platform in
	windows) test_windows ;;
	arm64) test_arm64 ;;
	*) echo "$0: unknown platform $platform: use windows or arm64" >&2; exit 2 ;;
	esac
done
