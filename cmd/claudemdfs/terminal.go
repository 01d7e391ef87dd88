package main

import (
	"io"
	"os"

	"golang.org/x/term"

	"claudemdfs/views/display"
)

// terminal returns what an output can show.
func terminal(out io.Writer) display.Terminal {
	file, ok := out.(*os.File)
	if !ok {
		return display.Terminal{}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return display.Terminal{Width: max(width, 0), Colour: err == nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}
