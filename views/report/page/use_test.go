package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/display"
)

func TestSearchPickZoomAndBack(t *testing.T) {
	b := browse(t, newShop(t))
	b.expect("#crumbs a", "Repository")

	b.click(`[data-key="folder src/"]`)
	b.click(`[data-key="folder src/api/"]`)
	b.expect("#crumbs a", "Repository", "src", "api")
	b.click(`[data-key="file src/api/orders.ts"]`)
	b.expectAddress("#dir=src/api&file=src/api/orders.ts")
	inOrder := []string{"CLAUDE.md", "docs/style.md", ".claude/rules/sql.md", "src/api/CLAUDE.md", ".claude/rules/typescript.md"}
	b.expect("#list summary .path", inOrder...)
	b.expectIn("#list summary", "Loads at the start, imported by CLAUDE.md:2.")
	b.expectIn("#list summary", "src/**/*.ts")
	b.click("#list summary")
	b.expect("#list [open] pre", "# Shop\nSee @docs/style.md and keep it short.")

	b.do(chromedp.Reload())
	b.expect("#list summary .path", inOrder...)
	b.expect(".tile[aria-current] bdi", "orders.ts")
	b.back()
	b.expect("#list summary")
	b.back()
	b.expect("#crumbs a", "Repository", "src")
	b.click("#crumbs a")
	b.expect("#crumbs a", "Repository")

	b.click("#search")
	b.press("WEB c")
	b.expect("#list .path", "src/web/cart.ts", "src/web/checkout.ts")
	b.expect(".tile.shade-7 bdi", "cart.ts", "checkout.ts")
	b.press(kb.Enter)
	b.expectAddress("#file=src/web/cart.ts&dir=src/web")
	b.back()
	b.expect("#list .path", "src/web/cart.ts", "src/web/checkout.ts")
	b.back()
	b.expectAddress("")

	b.goTo("q=strict+types")
	b.expect("#list .path", ".claude/rules/typescript.md")
}

func TestPickingARuleShowsItsReachAndFindings(t *testing.T) {
	b := browse(t, newShop(t))
	b.expectIn(`[data-key="rule .claude/rules/sql.md"] .badge`, "foreign-key")
	b.expectIn(`[data-key="rule src/api/AGENTS.md"]`, "Never loads")
	b.click(`[data-key="rule .claude/rules/typescript.md"]`)
	b.expect(".tile.shade-7 bdi", "orders.ts", "cart.ts", "checkout.ts")
	b.expect("#legend li", "In the prompt 3 files", "Not in the prompt 7 files")
	b.expect(".picked pre", "Use strict types.")
	b.click("#caption a")
	b.expect(".tile.shade-7")
	b.goTo("tab=findings")
	b.expect("#list .finding .path", ".claude/rules/sql.md:2", "src/api/AGENTS.md:1")
}

func TestHistoryNamesEachCommit(t *testing.T) {
	m := newShop(t)
	b := browse(t, m)
	b.expect("#commits .row bdi", "Ask for short functions", "Open the shop")
	b.click("#chart circle")
	b.expectAddress("#commit=" + strings.TrimSpace(m.Sh("git rev-parse HEAD~2")))
	b.click("#commits .row")
	b.expect("#commits .spread", "docs/style.md edited, +22 B")
}

func TestKeyboardAlone(t *testing.T) {
	b := browse(t, newShop(t))
	for i := 0; len(b.texts(".tile:focus")) == 0; i++ {
		if b.press(kb.Tab); i == 10 {
			t.Fatal("Tab does not reach the map")
		}
	}
	b.expect(":focus", "src/")
	b.expectIn("#tooltip:not([hidden])", "5 files")
	b.press(kb.Enter)
	b.expect(":focus", "api/")
	b.press(kb.ArrowRight + kb.ArrowDown)
	b.expect(":focus", "web/")
	b.press(kb.Backspace)
	b.expect("#crumbs a", "Repository")

	b.press("/" + kb.Backspace) // chromedp types the character even though the page has taken its key.
	b.press(".ts" + kb.ArrowDown + kb.ArrowDown)
	b.expect(":focus .path", "src/api/orders.ts")
	b.press(kb.Enter)
	b.expect("#list:focus h2", "src/api/orders.ts")
	b.press(kb.Escape)
	b.expectAddress("#dir=src/api")
}

func TestShowsTheFiguresOfCostAndReach(t *testing.T) {
	m := newShop(t)
	b, want := browse(t, m), askCommands(m)
	b.goTo("tab=start")
	b.expectIn(".prompt-head", " "+display.Count(want.Start.Bytes, "byte")+" · ~"+display.Count(want.Start.Tokens, "token"))
	for _, group := range want.Groups {
		for _, path := range group.Paths {
			b.goTo("file=" + path)
			b.expectIn(".prompt-head", " "+display.Count(group.Bytes, "byte")+" · ~"+display.Count(group.Tokens, "token"))
			b.expect("#list summary .path", slices.Concat(want.startNames(), group.Added)...)
		}
	}
	var ranked []string
	for _, in := range want.Instructions {
		ranked = append(ranked, in.Path)
		b.goTo("rule=" + in.Path)
		b.expectIn(".picked", fmt.Sprintf("Reaches %d of 10 files %s", in.Files, display.Count(in.Bytes, "byte")))
		if lit := len(b.texts(".tile.shade-7")); lit != in.Files {
			t.Errorf("the map shows %s in %d files, want %d", in.Path, lit, in.Files)
		}
	}
	b.expect("#list .row .path", ranked...)
}

func TestHostileNamesAndTextStayText(t *testing.T) {
	const attack = `<script>window.ran=1</script><img src=x onerror="window.ran=1"><!--<script>{{script}}{{data}}$&`
	shownAs := map[string]string{
		"<img src=x onerror=window.ran=1>": "", "<": "", "script>": "", "<!--": "", "__proto__": "", "constructor": "",
		"a#b&file=c": "", "100%": "", "%2F+ ?": "", `"'\`: "", "javascript:alert(1)": "",
		"a\u2028b": `a\u2028b`, "\u202egpj": `\u202egpj`, "bad\xff": `bad\xff`, "two\nlines": `two\nlines`,
	}
	m := testenv.New(t,
		"repo/CLAUDE.md", "</script>"+attack+"\u2028\u202e\n", "repo/</script>/x", "",
		"repo/.claude/rules/<b>.md", "---\npaths: '<img src=x>`/*'\n---\nText")
	for name := range shownAs {
		m.Write("repo/"+name+"/"+name, "", "repo/"+name+"/CLAUDE.md", "Text")
	}
	m.Write("subject", attack)
	m.Sh("git init -q; git add -A; git commit -qF ../subject")
	b := browse(t, m)

	for name, shown := range shownAs {
		if shown == "" {
			shown = name
		}
		b.goTo(url.Values{"q": {shown + "/" + shown}}.Encode())
		b.click("#list .row:has(.swatch)")
		b.do(chromedp.Reload())
		b.expect("#crumbs a", "Repository", shown)
		b.expect("#list h2", shown+"/"+shown)
		b.expect("#list summary .path", "CLAUDE.md", shown+"/CLAUDE.md")
	}
	b.expect("#commits .row bdi", attack)
	for _, fragment := range []string{"%", "dir=__proto__&file=constructor&tab=toString&__proto__=x", "q=" + url.QueryEscape(attack),
		"tab=findings", "tab=files", "rule=.claude/rules/<b>.md", "rule=CLAUDE.md"} {
		b.goTo(fragment)
		if evaluate[bool](b, `"ran" in window || document.images.length > 0 || document.scripts.length !== 2`) {
			t.Errorf("at #%s, text has become markup", fragment)
		}
	}
	b.expectIn(".picked pre", "</script>"+attack+`\u2028\u202e`)
}

func TestPolicyForbidsRequestsAndOtherScripts(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	b := browse(t, newShop(t))
	outcomes := evaluate[[]string](b, fmt.Sprintf(`Promise.allSettled([
		fetch(%[1]q, {mode: "no-cors"}),
		Object.assign(new Image(), {src: %[1]q}).decode(),
		(async () => { document.head.append(el("script", {}, "window.ran = 1")); return ran; })(),
		(async () => { byId("notes").innerHTML = "<b>markup</b>"; })(),
	]).then((all) => all.map((outcome) => outcome.status))`, server.URL))
	if slices.Contains(outcomes, "fulfilled") || requests.Load() > 0 {
		t.Errorf("the attempts were %v, and made %d requests", outcomes, requests.Load())
	}
	b.do(chromedp.Reload()) // Whatever the attempts log has arrived by then.
	// This also shows that the other tests would notice a request.
	if problems := strings.Join(b.takeProblems(), "\n"); !strings.Contains(problems, "request: ") || !strings.Contains(problems, "Content Security Policy") {
		t.Errorf("the browser reported only:\n%s", problems)
	}
}

func TestNothingToShow(t *testing.T) {
	empty := testenv.New(t)
	empty.Sh("git init -q")
	b := browse(t, empty)
	b.expect("h1", "Claude Code starts with no instructions")
	b.expect(".empty strong", "There are no files to map", "No instruction files")
	b.expect("#chart", "This repository has no commits yet.")
	for _, fragment := range []string{"tab=start", "tab=files", "tab=findings", "q=x"} {
		if b.goTo(fragment); len(b.texts("#list .empty")) != 1 {
			t.Errorf("#%s does not say that it is empty", fragment)
		}
	}

	b = browse(t, testenv.New(t, "repo/CLAUDE.md", "Text", "repo/a.c", ""))
	b.expect(".tile bdi", "CLAUDE.md", "a.c")
	b.expectIn("#chart", "not in a git repository")
}

func TestPhoneMergesSmallThingsAndFits(t *testing.T) {
	m := newShop(t)
	m.Sh("mkdir many; cd many; seq -f '" + strings.Repeat("long", 40) + "%g' 2000 | xargs touch; git add .")
	b := browse(t, m)
	b.do(chromedp.EmulateViewport(340, 700))
	b.goTo("dir=many")
	b.expect(".tile", "2,000 files")
	b.click(".tile")
	b.click("#list .more:not([hidden])")
	if rows := len(b.texts("#list .row")); rows != 250 {
		t.Errorf("the list has %d rows, want 250", rows)
	}
	b.click("#list .row")
	if width := evaluate[int](b, "document.documentElement.scrollWidth"); width > 340 {
		t.Errorf("the page is %d pixels wide", width)
	}
}
