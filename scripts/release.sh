#!/usr/bin/env bash
# Usage: scripts/release.sh [VERSION]
#
# Replaces dist/ with an archive for each platform, the Debian packages and their
# checksums. VERSION defaults to the one that Go derives from git. One commit,
# built with the same tools, gives the same bytes. The packages name MAINTAINER, or
# else the commit's author. It needs Go, git, GNU tar, zip and dpkg-deb.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022
export CGO_ENABLED=0 GOFLAGS="-trimpath -buildvcs=true" LC_ALL=C TZ=UTC
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
export SOURCE_DATE_EPOCH
maintainer=${MAINTAINER:-$(git log -1 --format='%an <%ae>')}
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

go build -o "$work/native" ./cmd/claudemdfs
version=${1:-$("$work/native" --version | cut -d ' ' -f 3)}
version=${version#v}
if (($# > 1)) || [[ ! $version =~ ^[0-9][0-9A-Za-z.+-]*$ ]]; then
	echo "usage: scripts/release.sh [VERSION], with a version such as 1.2.0 or v1.2.0-rc1" >&2
	exit 2
fi

# share/ is laid out as under /usr or ~/.local, where man, the shells and systemd look.
share=$work/share
put() { install -D -m 644 /dev/stdin "$share/$1"; }
"$work/native" completion bash | put bash-completion/completions/claudemdfs
"$work/native" completion zsh | put zsh/vendor-completions/_claudemdfs
"$work/native" completion fish | put fish/vendor_completions.d/claudemdfs.fish
put systemd/user/claudemdfs@.service < scripts/packaging/claudemdfs@.service
mkdir -p "$share/doc/claudemdfs" "$share/man/man1"
cp -R README.md CHANGELOG.md docs "$share/doc/claudemdfs"
go run ./scripts/man "$work/native" "$share/man/man1"
gzip -9n "$share"/man/man1/*

# deb TREE ARCH packages what a Linux archive holds.
deb() {
	local root=$work/deb-$2 deb_version=${version//-/\~} # With a tilde, 1.2.0-rc1 sorts before 1.2.0.
	mkdir -p "$root/DEBIAN" "$root/usr/lib"
	cp -R "$1"/* "$root/usr"
	mv "$root/usr/share/systemd" "$root/usr/lib"
	install -D -m 644 scripts/packaging/lintian-overrides "$root/usr/share/lintian/overrides/claudemdfs"
	printf 'claudemdfs (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md in this directory.\n\n -- %s  %s\n' \
		"$deb_version" "$maintainer" "$(date -R -d "@$SOURCE_DATE_EPOCH")" | gzip -9n > "$root/usr/share/doc/claudemdfs/changelog.gz"
	(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum > DEBIAN/md5sums)
	{
		cat scripts/packaging/control
		echo "Maintainer: $maintainer"
		echo "Version: $deb_version"
		echo "Architecture: $2"
		find "$root/usr" -type f -printf '%s\n' | awk '{ sum += $1 } END { print "Installed-Size:", int(sum / 1024) }'
	} > "$root/DEBIAN/control"
	dpkg-deb --root-owner-group -Zxz --build "$root" "$dist/claudemdfs_${version}_$2.deb" > /dev/null
}

rm -rf "$dist"
mkdir "$dist"
for system in linux darwin windows; do
	for arch in amd64 arm64; do
		name=claudemdfs_${version}_${system}_$arch
		tree=$work/$name
		echo "$name" >&2
		GOOS=$system GOARCH=$arch go build -ldflags "-s -w -X main.version=$version" -o "$tree/bin/" ./cmd/claudemdfs
		cp -R "$share" "$tree"
		[[ $system == linux ]] || rm -r "$tree/share/systemd"
		find "$tree" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
		chmod -R u=rwX,go=rX "$tree"
		if [[ $system == windows ]]; then
			(cd "$work" && find "$name"/{bin,share/doc} -type f | sort | zip -qX -@ "$dist/$name.zip")
		else
			tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -c "$name" | gzip -n > "$dist/$name.tar.gz"
		fi
		[[ $system != linux ]] || deb "$tree" "$arch"
	done
done
cd "$dist"
sha256sum claudemdfs_* | tee SHA256SUMS
