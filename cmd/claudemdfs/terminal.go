package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"claudemdfs/views/display"
)

// terminal returns what an output can show.
func terminal(out io.Writer) display.Terminal {
	file, ok := out.(*os.File)
	if !ok {
		return display.Terminal{}
	}
	width, height, err := term.GetSize(int(file.Fd()))
	return display.Terminal{Width: max(width, 0), Height: max(height, 0), Colour: err == nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// isTerminal is true even of a terminal that does not know its width.
func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress is one line on a terminal that counts long work. Elsewhere, and for
// work that ends at once, it shows nothing.
type progress struct {
	out   io.Writer
	verb  string
	next  time.Time
	shown bool
}

func newProgress(out io.Writer, verb string) *progress {
	if terminal(out).Width == 0 {
		out = io.Discard
	}
	return &progress{out: out, verb: verb, next: time.Now().Add(time.Second / 2)}
}

// show takes a total of 0 for one that is not known.
func (p *progress) show(done, total int) {
	if now := time.Now(); now.After(p.next) {
		fmt.Fprintf(p.out, "\r%s: %s", p.verb, display.Number(done))
		if total > 0 {
			fmt.Fprintf(p.out, " of %s", display.Number(total))
		}
		p.next, p.shown = now.Add(time.Second/10), true
	}
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
