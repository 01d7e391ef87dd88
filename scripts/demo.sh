#!/bin/sh
# Builds claudemdfs and shows it on a small monorepo in a temporary folder. It
# needs only Go and git, and neither reads nor changes this machine's configuration.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(cd "$(mktemp -d)" && pwd -P)
mounted=
trap 'cd /; [ -z "$mounted" ] || claudemdfs unmount "$work/shop/mnt"; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

echo "Building claudemdfs..."
(cd "$project" && go build -o "$work/claudemdfs" ./cmd/claudemdfs)

# scratch runs a program with a home folder of its own, which is the one that connect edits.
scratch() {
	env -i PATH="$PATH" HOME="$work/home" TERM="${TERM:-dumb}" NO_COLOR="${NO_COLOR:-}" GIT_CONFIG_NOSYSTEM=1 "$@"
}
claudemdfs() { scratch "$work/claudemdfs" --managed-dir "$work/managed" "$@"; }

bold=
plain=
if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then
	bold=$(printf '\033[1m')
	plain=$(printf '\033[0m')
fi

part() { printf '\n\n%s======== %s ========%s\n' "$bold" "$1" "$plain"; }

# step TITLE ON-THE-MOUNT [WITH-NO-MOUNT] runs one of two commands. Status 1 is a
# difference or a finding, which the example has on purpose.
step() {
	command=$2
	[ -n "$mounted" ] || command=${3:-$2}
	printf '\n# %s\n%s$ %s%s\n' "$1" "$bold" "$command" "$plain"
	eval "$command" || [ $? = 1 ]
}

cd "$work"
awk '/^-- .* --$/ { file = $2; system("mkdir -p $(dirname " file ")"); printf "" > file; next }
	file { print > file }' "$project/testdata/example.txtar"
scratch sh -e setup.sh
cd shop

if claudemdfs mount --daemon mnt; then
	mounted=yes
else
	echo "Nothing can be mounted here, so the commands show the same views."
fi

part "See a prompt"
step "What Claude Code loads at the start" \
	"cat mnt/prompt.md" "claudemdfs prompt"
step "What reading one file adds" \
	"cat mnt/for/src/api/orders.ts/added.md" "claudemdfs prompt --added src/api/orders.ts"
step "Why each file loads, or does not" \
	"cat mnt/for/src/api/orders.ts/why.md" "claudemdfs why src/api/orders.ts"
step "An edit shows in the very next read" \
	"echo 'Log every refusal.' >> src/api/CLAUDE.md; cat mnt/for/src/api/added.md" \
	"echo 'Log every refusal.' >> src/api/CLAUDE.md; claudemdfs prompt --added src/api"

part "Connect an agent"
step "Install a hook for Codex, here in the demo's own home folder" "claudemdfs connect codex"
# These are the payloads that Codex would send. The first call gives it the start prompt.
printf '{"session_id": "demo", "cwd": "%s", "hook_event_name": "SessionStart", "source": "startup"}' "$PWD" |
	claudemdfs hook codex > /dev/null
printf '{"session_id": "demo", "cwd": "%s", "hook_event_name": "PreToolUse",
	"tool_name": "Bash", "tool_input": {"command": "touch src/api/refunds.ts"}}' "$PWD" > ../call.json
step "Codex is about to create src/api/refunds.ts. The hook refuses, and sends the rules" \
	"claudemdfs hook codex < ../call.json | fold -s"
step "Codex has seen them and tries again. The hook has nothing to say, so the call goes ahead" \
	"claudemdfs hook codex < ../call.json"
step "What is mounted and connected" "claudemdfs status"

part "Review a branch"
step "A branch narrows one pattern: the effect on one file" \
	"diff mnt/at/main/for/src/web/cart.ts/prompt.md mnt/at/narrow/for/src/web/cart.ts/prompt.md" \
	"claudemdfs why src/web/cart.ts --at narrow --rule typescript"
step "And on every file" "claudemdfs diff main...narrow"
step "Another branch shortens the start prompt, and loses a line" "claudemdfs diff --stat main...tidy"

part "Find mistakes"
step "What Claude Code passes over in silence" "claudemdfs check"
step "The fix, where there is one right answer" "claudemdfs check --fix --dry-run"

part "See where the context goes"
step "Which instruction file costs most" "claudemdfs reach"
step "Where a sentence comes from, and who gets it" "claudemdfs grep -i 'every|errors'"
step "When the start prompt grew" "claudemdfs log"
step "All of it on one page, to open or to send" "claudemdfs report -o ../report.html && wc -c ../report.html"
if [ -t 1 ]; then
	kept=$(mktemp -d)
	mv ../report.html "$kept"
	echo "Open $kept/report.html in a browser. Everything else is being removed."
fi
