package display

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number returns n with commas between its thousands.
func Number(n int) string {
	if n < 0 {
		return "-" + Number(-n)
	}
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count returns "1 file" or "2,000 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Tokens estimates the tokens in a text of the given size, at four bytes each.
func Tokens(bytes int) int { return (bytes + 3) / 4 }

// Signed is [Number] with a "+" in front of a positive one.
func Signed(n int) string {
	if n > 0 {
		return "+" + Number(n)
	}
	return Number(n)
}

// Bar draws n on a scale where largest fills the columns. It rounds up to an eighth of
// a column, so that whatever is not 0 can be seen.
func Bar(n, largest, columns int) string {
	eighths := int(math.Ceil(float64(n) / float64(max(largest, 1)) * float64(8*columns)))
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// CommitID returns as much of a commit's id as people are shown.
func CommitID(id string) string { return id[:min(len(id), 8)] }
