package display

import (
	"fmt"
	"strconv"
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
