package page_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
)

// A browser is a headless Chromium that shows one page. Its methods act as a user
// would, and end the test if they fail.
type browser struct {
	*testing.T
	ctx context.Context
	url string

	mu       sync.Mutex
	problems []string
}

// findChromium skips the test if there is none. Under CI=true it fails instead.
func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const reason = "no chromium, chromium-browser or google-chrome on the PATH"
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
	return ""
}

// browse opens the portable page of a machine's repository. The test fails if the
// page ever makes a request, opens a dialog, throws, or breaks its own policy.
func browse(t *testing.T, m *testenv.Machine) *browser {
	t.Helper()
	// chromedp adds --no-sandbox for root alone. Its other defaults, and these, keep Chromium off the network.
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU, chromedp.WindowSize(1400, 1000),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
	})
	m.Write("report.html", build(m, repo.Spec{Portable: true}))
	ctx, stopClock := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &browser{T: t, ctx: ctx, url: "file://" + m.Path("report.html")}
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopClock()
		for _, problem := range b.takeProblems() {
			t.Error(problem)
		}
	})
	m.Check(chromedp.Listen(ctx, b.observe))
	b.do(chromedp.Navigate(b.url))
	return b
}

func (b *browser) observe(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if event.Request.URL != b.url {
			b.problems = append(b.problems, "request: "+event.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		b.problems = append(b.problems, "exception: "+event.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		b.problems = append(b.problems, "log: "+event.Entry.Text)
	case *cdppage.EventJavascriptDialogOpening:
		b.problems = append(b.problems, "dialog: "+event.Message)
	}
}

func (b *browser) takeProblems() (problems []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	problems, b.problems = b.problems, nil
	return problems
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
	// A change of address is drawn in a task of its own.
	evaluate[bool](b, `new Promise(function check(done) {
		if (drawnHash === location.hash) done(true);
		else setTimeout(check, 0, done);
	})`)
}

func evaluate[T any](b *browser, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

// click presses the mouse near the top left of the first match, which is where a
// folder on the map has its name.
func (b *browser) click(selector string) {
	b.Helper()
	point := evaluate[[2]float64](b, fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "center"});
		const {x, y} = element.getBoundingClientRect();
		[x + 8, y + 8];
	}`, selector))
	b.do(chromedp.MouseClickXY(point[0], point[1]))
}

func (b *browser) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b *browser) back() {
	b.Helper()
	evaluate[bool](b, `new Promise((done) => { addEventListener("hashchange", () => done(true)); history.back(); })`)
}

// goTo changes the part of the address after the "#".
func (b *browser) goTo(fragment string) {
	b.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("location.hash = %q", fragment)))
}

// texts returns the text of each match, with plain spaces.
func (b *browser) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b, fmt.Sprintf(
		`[...document.querySelectorAll(%q)].map((e) => e.textContent.replaceAll("\u00a0", " "))`, selector))
}

// expect checks the texts of all the matches of a selector.
func (b *browser) expect(selector string, want ...string) {
	b.Helper()
	if diff := cmp.Diff(append([]string{}, want...), b.texts(selector)); diff != "" {
		b.Errorf("%s (-want +got):\n%s", selector, diff)
	}
}

// expectIn checks that some match of a selector holds a text.
func (b *browser) expectIn(selector, want string) {
	b.Helper()
	if got := strings.Join(b.texts(selector), "\n"); !strings.Contains(got, want) {
		b.Errorf("%s has %q, want %q in it", selector, got, want)
	}
}

func (b *browser) expectAddress(want string) {
	b.Helper()
	if got := evaluate[string](b, "location.hash"); got != want {
		b.Errorf("the address ends in %q, want %q", got, want)
	}
}
