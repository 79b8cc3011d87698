# shellcheck shell=sh disable=SC2154 # The scripts that include this set $work.
# What check-packages and check-windows share.

fail() {
	printf 'FAIL: %s\n' "$1" >&2
	exit 1
}

# expect WHAT PATTERN: standard input must match.
expect() {
	output=$(cat)
	printf '%s\n' "$output" | grep -q -- "$2" || fail "$1: no \"$2\" in: $output"
	echo "ok: $1"
}

# link_tools PROGRAM... fills $work/tools, which is the user's whole PATH.
link_tools() {
	mkdir "$work/tools"
	for tool; do
		if found=$(command -v "$tool"); then ln -s "$found" "$work/tools/"; fi
	done
}

# write_transcript FOLDER prints session "one", in which the user says something to remember.
write_transcript() {
	printf '{"type":"user","uuid":"u1","sessionId":"one","cwd":"%s","timestamp":"%s","message":{"role":"user","content":"%s"}}\n' \
		"$1" "$(date -u +%FT%TZ)" "记住：订单服务响应慢是因为数据库连接池太小"
}

# registered_command SETTINGS EVENT prints, as a shell's command line, what Claude Code would run for an event.
registered_command() {
	# shellcheck disable=SC2016 # JavaScript
	node -p 'const { command, args } = require(process.argv[1]).hooks[process.argv[2]][0].hooks[0];
		args ? [command, ...args].map(word => `\x27${word}\x27`).join(" ") : command' "$1" "$2"
}
