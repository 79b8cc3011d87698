#!/bin/sh
# Installs or upgrades jiyi from a release. It needs tar, and curl or wget.
set -eu

release_url= # `make dist BASE_URL=...` fills this in

usage() {
	cat <<USAGE
Usage: sh install.sh [--prefix FOLDER] [--no-init] [RELEASE]

  RELEASE           The address or the folder of checksums.txt and the archives
  --prefix FOLDER   Where to install, by default ~/.local
  --no-init         Do not run \`jiyi init\`
USAGE
}

# say ENGLISH CHINESE
say() {
	case ${LC_ALL:-${LC_MESSAGES:-${LANG:-}}} in
	zh*) printf '%s\n' "$2" ;;
	*) printf '%s\n' "$1" ;;
	esac
}

fail() {
	say "$1" "$2" >&2
	exit 1
}

has() { command -v "$1" >/dev/null; }

parse_arguments() {
	prefix=${PREFIX:-$HOME/.local} init=true
	while [ $# -gt 0 ]; do
		case $1 in
		--prefix=?*) prefix=${1#*=} ;;
		--prefix) [ -n "${2-}" ] || fail "--prefix needs a folder." "--prefix 后面需要一个文件夹。"; prefix=$2; shift ;;
		--no-init) init=false ;;
		-h | --help) usage; exit ;;
		-*) usage >&2; exit 2 ;;
		*) release_url=${1%/} ;;
		esac
		shift
	done
	[ -n "$release_url" ] || { usage >&2; exit 2; }
	case $prefix in
	\~ | \~/*) prefix=$HOME${prefix#\~} ;;
	/*) ;;
	*) prefix=$PWD/$prefix ;;
	esac
	prefix=${prefix%/}
}

# Prints OS-ARCH, as the archives are named.
platform() {
	os=$(uname -s | tr '[:upper:]' '[:lower:]') arch=$(uname -m)
	if [ "$os" = darwin ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then
		arch=arm64 # a shell under Rosetta says x86_64
	fi
	case $arch in
	x86_64) arch=amd64 ;;
	aarch64) arch=arm64 ;;
	esac
	echo "$os-$arch"
}

# fetch NAME puts one of the release's files in the work folder.
fetch() {
	if [ -d "$release_url" ]; then
		cp -- "$release_url/$1" "$work/$1"
	elif has curl; then
		curl --fail --silent --show-error --location --retry 4 --output "$work/$1" --url "$release_url/$1"
	elif has wget; then
		wget --quiet --output-document "$work/$1" -- "$release_url/$1"
	else
		fail "Downloading needs curl or wget." "下载需要 curl 或 wget。"
	fi || fail "$release_url/$1 cannot be fetched. Nothing was installed." "无法获取 $release_url/${1}，未安装任何内容。"
}

sha256() {
	if has sha256sum; then sha256sum <"$1"; else shasum -a 256 <"$1"; fi | cut -d ' ' -f 1
}

# Sets unpacked to the folder of this platform's verified archive.
download() {
	platform=$(platform)
	case $platform in mingw* | msys* | cygwin*)
		fail "On Windows, unpack the release's windows archive, and run \`jiyi.exe init\` in its folder." "在 Windows 上，请解压发布页的 windows 压缩包，再在该文件夹里运行 \`jiyi.exe init\`。"
		;;
	esac
	fetch checksums.txt
	line=$(grep -E -m 1 "^[0-9a-f]{64} [ *]jiyi-[0-9A-Za-z.+-]+-$platform\.tar\.gz\$" "$work/checksums.txt") ||
		fail "This release has no archive for $platform. Install from source instead." "此版本没有适用于 $platform 的压缩包，请从源码安装。"
	archive=${line##*[ *]}
	say "Downloading $archive" "正在下载 $archive"
	fetch "$archive"
	[ "$(sha256 "$work/$archive")" = "${line%% *}" ] ||
		fail "$archive does not have the expected checksum. Nothing was installed." "$archive 的校验和不符，未安装任何内容。"
	tar -xzf "$work/$archive" -C "$work"
	unpacked=$work/${archive%.tar.gz}
	"$unpacked/jiyi" --version >/dev/null ||
		fail "This build does not run here. Nothing was installed. Install from source instead." "此构建无法在本机运行，未安装任何内容。请从源码安装。"
}

# The layout is that of `make install`. Each file is renamed into place, so a running jiyi is not disturbed.
install_files() {
	mv -f "$unpacked"/libonnxruntime.* "$prefix/lib/jiyi/"
	rm -rf "$prefix/lib/jiyi/licenses"
	mv "$unpacked/LICENSE" "$unpacked/licenses" "$prefix/lib/jiyi/"
	touch "$unpacked"/jiyi* # of two builds of one version, the later file replaces a running server
	mv -f "$unpacked"/jiyi* "$prefix/bin/"
	say "Installed $prefix/bin/jiyi" "已安装 $prefix/bin/jiyi"
}

run_init() {
	# When this script is piped into sh, the terminal is not on standard input.
	if [ -t 1 ] && (: </dev/tty) 2>/dev/null; then
		"$prefix/bin/jiyi" init </dev/tty
	else
		"$prefix/bin/jiyi" init --yes </dev/null
	fi
}

main() {
	parse_arguments "$@"
	# On the prefix's disk, where a move is a rename and programs may run.
	{ mkdir -p "$prefix/bin" "$prefix/lib/jiyi" && work=$(mktemp -d "$prefix/lib/jiyi/.install.XXXXXX"); } ||
		fail "$prefix cannot be written to. Choose another folder with --prefix." "无法写入 ${prefix}。请用 --prefix 另选一个文件夹。"
	trap 'rm -rf "$work"' EXIT
	trap 'exit 1' HUP INT TERM
	download
	install_files
	if $init; then run_init; fi
	case ":$PATH:" in
	*":$prefix/bin:"*) ;;
	*) say "Add $prefix/bin to your PATH to run jiyi by name." "把 $prefix/bin 加入 PATH 后，即可直接运行 jiyi。" ;;
	esac
}

main "$@" # last, so that a script that was cut short does nothing
