//go:build linux

package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// row is one experiment. It gives a figure for each of its lines.
type row struct {
	on      []form
	measure measurer
	lines   []line
}

type measurer func(context.Context, *trial) ([]figure, error)

// line is a line of the table, less its figures.
type line struct {
	work, baseline string
	// target is the most allowed, or 0 for none. With a baseline it is a ratio.
	target float64
	unit   unit
}

// figure is in seconds or bytes.
type figure struct{ measured, baseline float64 }

type unit int

const (
	inSeconds unit = iota
	inBytes
)

const megabyte = 1e6

// format gives three digits, or all those before the point.
func (u unit) format(value float64) string {
	switch {
	case u == inBytes && value >= megabyte:
		return digits(value/megabyte) + " MB"
	case u == inBytes:
		return digits(value) + " B"
	case value >= 1:
		return digits(value) + " s"
	case value >= 1e-3:
		return digits(value*1e3) + " ms"
	}
	return digits(value*1e6) + " µs"
}

func digits(value float64) string {
	if value >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

const tableHead = "| Work | Measured | Baseline | Ratio | Target | Result |\n|---|--:|---|--:|--:|---|\n"

// format returns the row as Markdown. With no figures, it has failed.
func (r row) format(figures []figure) string {
	var text strings.Builder
	for i, l := range r.lines {
		cells := []string{l.work, "", l.baseline, "", "", "**failed**"}
		if figures != nil {
			cells = l.cells(figures[i])
		}
		fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | "))
	}
	return text.String()
}

func (l line) cells(f figure) []string {
	var baseline, ratio, result string
	judged, target := f.measured, "≤ "+l.unit.format(l.target)
	if l.baseline != "" {
		judged, target = f.measured/f.baseline, "≤ "+digits(l.target)+"×"
		baseline, ratio = l.baseline+": "+l.unit.format(f.baseline), digits(judged)+"×"
	}
	switch {
	case l.target == 0:
		target = ""
	case judged <= l.target:
		result = "met"
	default:
		result = "**missed**"
	}
	return []string{l.work, l.unit.format(f.measured), baseline, ratio, target, result}
}
