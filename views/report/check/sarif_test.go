package check

import "testing"

func TestBracesAreNoPlaceholdersInSARIF(t *testing.T) {
	if got, want := messageOf("`*.{ts,go}` {0}"), (sarifMessage{"`*.{{ts,go}}` {{0}}"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
