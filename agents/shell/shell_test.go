package shell

import (
	"path"
	"strings"
	"testing"

	"claudemdfs/loader/source"
)

var system = System{Home: "/home", IsFolder: func(p string) bool { return p == "/r/dir" }}

// commands has, for a command run in /r, what it writes and then, after "<", what it reads.
var commands = map[string]string{
	`echo hi > a; echo >> b 2> c &> d >| e`:            "a b c d e",
	`make >/dev/null 2>&1 >&2 >&log`:                   "log",
	`echo "a > b" '>c' \> d # > e`:                     "",
	"cat > 'a b' <<'EOF'\nx > y\nEOF":                  "a b",
	"cat <<EOF | sudo -u me tee -a a b\n$(cat c)\nEOF": "a b <c",
	`sed -i s/a/b/ a b`:                                "a b",
	`sed -i '' -e s/a/b/ a`:                            "a",
	`sed -Ei.safe s/a/b/ a; sed --in-place=.b 1d b`:    "a b",
	`sed -n 1,20p a`:                                   "<a",
	`sed "s/$X/y/" -i a`:                               "a",
	`perl -pi -e s/a/b/ a; perl -Mstrict x.pl b`:       "a <b",
	`awk -i inplace 1 a; awk -F , 1 b`:                 "a <b",
	`cp a b; cp x/a dir; cp a b new; cp -t to x/c`:     "b dir/a new/a new/b to/c",
	`mkdir -p x/y && cp a x; cp -T a dir`:              "x/a dir",
	`cp *.ts dir; cp "$X" b`:                           "b",
	`mv a dir/; git -C x mv b c`:                       "a dir/a x/b x/c",
	`rm -f -- -a; git rm --cached b; touch -r c d`:     "-a d",
	`dd if=a of=b; sort -o c d; curl -sSo e url`:       "b c e <d",
	`cd x && echo > a; cd ..; echo > b; cd -; > c`:     "x/a b x/c",
	`(cd x; > a); > b; cd y | cat; > c`:                "x/a b c",
	`cd x > a; pushd y; > b; popd; > c`:                "a x/y/b x/c",
	`cd "$X"; > a; > /r/b; cd /r; > c`:                 "b c",
	`> $X; > "$(f)"/a; > *.ts; > ${X:-a}; > ~me/a`:     "",
	`> ~/a; > "$HOME/b"; > $PWD/c`:                     "/home/a /home/b c",
	`f=x/a; > $f; export g="$f.b"; > ${g}; > ${#f}`:    "x/a x/a.b",
	`f=a; f=$(g); > $f; h=b true; > $h`:                "",
	`for f in a b; do sed -i 1d x/$f; done`:            "x/a x/b",
	`touch x/{a,b}.ts app/[id]/p.tsx a\ b`:             "x/a.ts x/b.ts app/[id]/p.tsx a b",
	`if true; then > a; else { > b; } > c; fi`:         "a c b",
	`bash -lc 'cd x; > a'; env A=1 timeout 5 tee b`:    "x/a b",
	"sh <<EOF\n> a\n> $X/b\nEOF":                       "a",
	`head -n 5 a; grep -e x b; rg x c; wc < d`:         "<a b c d",
	"> a\n)":            "a",
	`python gen.py out`: "",
	"cd x && apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a b\n*** Move to: c\n+*** Add File: no\nEOF": "x/a b x/c",
}

func describe(found Paths) string {
	text := strings.Join(found.Writes, " ")
	if len(found.Reads) > 0 {
		text += " <" + strings.Join(found.Reads, " ")
	}
	return strings.TrimSpace(strings.ReplaceAll(text, "/r/", ""))
}

func TestFind(t *testing.T) {
	for command, want := range commands {
		if got := describe(system.Find("/r", command)); got != want {
			t.Errorf("%s\n got %q\nwant %q", command, got, want)
		}
	}
}

func TestWindowsPaths(t *testing.T) {
	windows := System{Platform: source.Windows, Home: "/C:/me", IsFolder: system.IsFolder}
	got := describe(windows.Find("/C:/w", `> 'x\a'; > /d/b; > "C:\c"; > ~/d; > $PWD/e`))
	if want := "/C:/w/x/a /D:/b /C:/c /C:/me/d /C:/w/e"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeCommandsEnd(t *testing.T) {
	for _, unit := range []string{"(", "$(", "if ", "{ ", "a&&", "a|", "{a,b}", `"a"`, "for a in 1 2 3 4; do ", "a=$a$a;", "sudo "} {
		if got := describe(system.Find("/r", "> a\n"+strings.Repeat(unit, 100_000)+"b")); got != "a" {
			t.Errorf("after many of %q: got %q, want the first line's file", unit, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	for command := range commands {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		found := system.Find("/r", command)
		for _, p := range append(found.Reads, found.Writes...) {
			if !path.IsAbs(p) || path.Clean(p) != p || strings.Contains(p, unknown) {
				t.Errorf("%q is not a clean absolute path", p)
			}
		}
	})
}
