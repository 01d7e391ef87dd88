package glob

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// naiveMatch tries every pattern at every step, with no tree and no index.
func naiveMatch(rules [][]string, path string) (matches []Match) {
	if path == "" || path[0] == '/' || strings.HasPrefix(path, "..") {
		return nil
	}
	names := strings.Split(foldCase(path), "/")
	for i, rule := range rules {
		for depth := 1; depth <= len(names); depth++ {
			if j, ok := naiveStep(rule, names[:depth], depth < len(names)); ok {
				matches = append(matches, Match{i, j})
				break
			}
		}
	}
	return matches
}

func naiveStep(rule, names []string, isFolder bool) (decider int, matched bool) {
	for j, text := range slices.Backward(rule) {
		p, _ := parse(text)
		for _, r := range p.routes {
			if (isFolder || !r.foldersOnly) && naiveRoute(r.steps, names) {
				return j, !p.negated
			}
		}
	}
	return 0, false
}

func naiveRoute(steps []step, names []string) bool {
	if len(steps) == 0 || len(names) == 0 {
		return len(steps) == len(names)
	}
	return steps[0].match(names[0]) && naiveRoute(steps[1:], names[1:]) || steps[0].deep && naiveRoute(steps, names[1:])
}

func TestIndexedWalkEqualsNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(parts []string, most int, separator string) string {
		picked := make([]string, 1+random.IntN(most))
		for i := range picked {
			picked[i] = parts[random.IntN(len(parts))]
		}
		return strings.Join(picked, separator)
	}
	const long = "longer-than-any-key"
	pieces := []string{"a", "b", "É", ".ts", long, "*", "*", "**", "**/", "/", "/", "?", "[ab]", "[.-9]", `\b`}
	names := []string{"a", "b", "AB", "é", "a.ts", "b.a", "..a", long, long + "a", "b" + long}

	for range 400 {
		rules := make([][]string, 8)
		for i := range rules {
			for range random.IntN(4) {
				rules[i] = append(rules[i], join([]string{"", "", "!"}, 1, "")+join(pieces, 4, ""))
			}
		}
		set := NewSet(rules)
		for range 10 {
			dir, name := join(names, 3, "/"), join(names, 1, "")
			path := dir + "/" + name
			want := naiveMatch(rules, path)
			if got := set.Match(path); !slices.Equal(got, want) {
				t.Fatalf("%q against %q: got %v, want %v", rules, path, got, want)
			}
			folder := set.Root()
			for sub := range strings.SplitSeq(dir, "/") {
				folder = folder.Sub(sub)
			}
			for _, all := range folder.MatchAll() {
				if !slices.ContainsFunc(want, func(m Match) bool { return m.Rule == all.Rule }) {
					t.Fatalf("%q is said to match all of %q, but misses %q", rules[all.Rule], dir, name)
				}
			}
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add("src/**/*.ts", "!*.d.ts", "src/a/b.d.ts")
	f.Add(`a[.-9]\b*`, `\[[😀-é]\]/`, "a/b/\xff")
	f.Fuzz(func(t *testing.T, first, second, path string) {
		if strings.Count(path, "/") > 8 {
			t.Skip("too deep for the naive matcher")
		}
		rules := [][]string{{first, second}, {second}}
		if got, want := NewSet(rules).Match(path), naiveMatch(rules, path); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if p, _ := parse(first); len(p.routes) == 0 && DefectOf(first) == NoDefect {
			t.Error("a pattern is dropped with no reason")
		}
	})
}
