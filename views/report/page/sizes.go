package page

import (
	"cmp"
	"math"
	"slices"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// shades is how many colours web/page.css has for prompts that a read has added to.
const shades = 6

// A sizeClass is the files whose prompts have one size.
type sizeClass struct {
	bytes, files int
	example      string // The first of the files.
}

// classifyBySize returns each size of prompt once, the smallest first.
func classifyBySize(groups []audit.Group) []sizeClass {
	var classes []sizeClass
	index := make(map[int]int)
	for _, g := range groups {
		i, met := index[g.Bytes]
		if !met {
			i, index[g.Bytes], classes = len(classes), len(classes), append(classes, sizeClass{bytes: g.Bytes, example: g.Paths[0]})
		}
		classes[i].files += len(g.Paths)
	}
	slices.SortFunc(classes, func(a, b sizeClass) int { return cmp.Compare(a.bytes, b.bytes) })
	return classes
}

func summarize(classes []sizeClass, files, startBytes int) summary {
	var s summary
	smaller := 0
	for _, c := range classes {
		if smaller <= files/2 {
			s.Median = c.example
		}
		if c.bytes > startBytes {
			s.Adding += c.files
		}
		s.Largest, smaller = c.example, smaller+c.files
	}
	s.Median, s.Largest = display.Line(s.Median), display.Line(s.Largest)
	return s
}

// divideIntoBands gives each size a shade. The start prompt has its own. The others
// go by equal ratios from the smallest to the largest, so that one huge prompt does
// not leave all the rest in one shade.
func divideIntoBands(classes []sizeClass, startBytes int) []band {
	bands := []band{}
	smallest := 0 // Of the prompts that a read has added to.
	for _, c := range classes {
		shade := 0
		if c.bytes > startBytes {
			smallest = cmp.Or(smallest, c.bytes)
			shade = shadeOf(c.bytes, smallest, classes[len(classes)-1].bytes)
		}
		if len(bands) == 0 || bands[len(bands)-1].Shade != shade {
			bands = append(bands, band{Shade: shade, From: c.bytes})
		}
		bands[len(bands)-1].To = c.bytes
	}
	return bands
}

func shadeOf(bytes, smallest, largest int) int {
	if smallest == largest {
		return shades / 2
	}
	position := math.Log(float64(bytes)/float64(smallest)) / math.Log(float64(largest)/float64(smallest))
	return min(1+int(position*shades), shades)
}
