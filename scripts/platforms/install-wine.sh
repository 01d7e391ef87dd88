#!/bin/sh
# Usage: scripts/platforms/install-wine.sh DIR
#
# Installs Wine 10 and the Windows build of Claude Code into DIR, for the recorder's -wine
# flag. It needs root on Debian x86-64, with npm and patchelf. Nothing outside DIR changes,
# and DIR cannot be moved afterwards. A finished installation is left as it is.
#
# The Wine of Debian 12 runs neither Claude Code nor a current Go program. So Wine comes from
# Debian 13, unpacked beside the C library that it was built for.
set -eu

[ $# = 1 ] || { echo "usage: $0 DIR" >&2; exit 2; }
version=$(sed -n 's/^const Version = "\(.*\)"$/\1/p' "$(dirname "$0")/../../loader/loader.go")
mkdir -p "$1"
cd "$1"
dir=$(pwd -P)
[ ! -e prefix/drive_c/bin/claude.exe ] || exit 0

# unpack_debian_13 PACKAGE... extracts packages into DIR/root, through this machine's mirror
# but with none of its package state.
unpack_debian_13() {
	mkdir -p apt/lists/partial
	# shellcheck disable=SC2016 # apt, not the shell, fills in the field.
	mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >apt/sources.list
	cat >apt/config <<-END
		Dir::Etc::SourceList "$dir/apt/sources.list";
		Dir::Etc::SourceParts "-";
		Dir::State::Lists "$dir/apt/lists";
		Dir::State::status "/dev/null";
		Dir::Cache "$dir/apt";
		APT::Sandbox::User "root";
	END
	(cd apt && apt-get -qq -c config update && apt-get -qq -c config download "$@")
	for package in apt/*.deb; do
		dpkg-deb --extract "$package" root
	done
	rm -r apt
}

# relocate makes the unpacked Wine find its own files under DIR/root.
relocate() {
	libraries=$dir/root/usr/lib/x86_64-linux-gnu
	patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libraries" \
		root/usr/lib/wine/wine64 root/usr/lib/wine/wineserver64
	ln -sf wineserver64 root/usr/lib/wine/wineserver
	# Debian's wineserver looks for its character tables in share/wine/wine/nls.
	ln -sfn . root/usr/share/wine/wine
	# Wine loads zlib only if the file carries the signature of its own libraries.
	zlib=$libraries/wine/x86_64-windows/zlib1.dll
	cp root/usr/x86_64-w64-mingw32/lib/zlib1.dll "$zlib"
	printf 'Wine builtin DLL' | dd of="$zlib" bs=32 seek=2 conv=sync,notrunc status=none
}

make_prefix() {
	# shellcheck disable=SC2016 # The inner shell expands its argument.
	env -i HOME="$dir" WINEPREFIX="$dir/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
		/usr/bin/unshare --net /bin/sh -ec '"$1/wine64" wineboot --init; "$1/wineserver" --wait' sh "$dir/root/usr/lib/wine"
}

install_claude_code() {
	archive=$(npm pack --silent "@anthropic-ai/claude-code-win32-x64@$version")
	mkdir -p prefix/drive_c/bin
	tar -xzf "$archive" -C prefix/drive_c/bin --strip-components=1 package/claude.exe
	rm "$archive"
}

unpack_debian_13 wine64 libwine libz-mingw-w64 libc6 libgcc-s1 libunwind8 liblzma5
relocate
make_prefix
install_claude_code
