package audit

import "claudemdfs/loader"

// Share returns the bytes that a file takes up in a prompt: its heading, its
// text, and the empty line that sets it apart.
func Share(f *loader.File) int { return len(f.Block()) + len("\n\n") }
