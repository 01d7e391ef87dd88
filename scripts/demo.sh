#!/bin/sh
# Builds claudemdfs and shows it on a small monorepo in a temporary folder. It
# needs only Go and git, and reads none of this machine's configuration.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(cd "$(mktemp -d)" && pwd -P)
mounted=
trap 'cd /; [ -z "$mounted" ] || claudemdfs unmount "$work/shop/mnt"; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

(cd "$project" && go build -o "$work/claudemdfs" ./cmd/claudemdfs)

scratch() { env -i PATH="$PATH" HOME="$work/home" TERM="${TERM:-dumb}" GIT_CONFIG_NOSYSTEM=1 "$@"; }
claudemdfs() { scratch "$work/claudemdfs" --managed-dir "$work/managed" "$@"; }

# step TITLE ON-THE-MOUNT [WITH-NO-MOUNT] runs one of two commands. Status 1 is a
# difference or a finding, which the example has on purpose.
step() {
	command=$2
	[ -n "$mounted" ] || command=${3:-$2}
	printf '\n# %s\n$ %s\n' "$1" "$command"
	eval "$command" || [ $? = 1 ]
}

cd "$work"
awk '/^-- .* --$/ { file = $2; system("mkdir -p $(dirname " file ")"); printf "" > file; next }
	file { print > file }' "$project/testdata/example.txtar"
scratch GIT_AUTHOR_NAME=demo GIT_AUTHOR_EMAIL=demo@example.com \
	GIT_COMMITTER_NAME=demo GIT_COMMITTER_EMAIL=demo@example.com sh -e setup.sh
cd shop

if claudemdfs mount --daemon mnt; then
	mounted=yes
else
	echo "Nothing can be mounted here, so the commands show the same views."
fi

step "What Claude Code loads at the start" \
	"cat mnt/prompt.md" "claudemdfs prompt"
step "What reading one file adds" \
	"cat mnt/for/src/api/orders.ts/added.md" "claudemdfs prompt --added src/api/orders.ts"
step "Why each file loads" \
	"cat mnt/for/src/api/orders.ts/why.md" "claudemdfs why src/api/orders.ts"
step "One layer, with frontmatter and comments removed" \
	"grep -r . mnt/layers/project" "claudemdfs prompt --layer project src/api/orders.ts"
step "An edit shows in the very next read" \
	"echo 'Log every refusal.' >> src/api/CLAUDE.md; cat mnt/for/src/api/added.md" \
	"echo 'Log every refusal.' >> src/api/CLAUDE.md; claudemdfs prompt --added src/api"
step "A branch narrows one glob: one file's prompt on both" \
	"diff mnt/at/main/for/src/web/cart.ts/prompt.md mnt/at/narrow/for/src/web/cart.ts/prompt.md" \
	"claudemdfs prompt --added --at main src/web/cart.ts; claudemdfs prompt --added --at narrow src/web/cart.ts"
step "And every file's" "claudemdfs diff main narrow"
step "Silent mistakes" "claudemdfs check"
