package loader

import "claudemdfs/loader/decision"

// A scoped rule loads only on a read, and a read never leaves the start folder,
// even with approval (testdata/cases/report-linked-scoped-rule-approved). So a
// scoped rule that lies outside can never load. The start meets the same rules as
// a read does, and decides this once for all reads.

// whereReadStops returns the path at which a read would refuse to go on to c, or "".
// It matters only where approval lets the start go further than a read.
func (w *walk) whereReadStops(c candidate, resolved string) string {
	if c.leftStartAt != "" || c.origin != FromRule || !w.policy.ExternalApproved {
		return c.leftStartAt
	}
	external, _ := w.checkLeavesStart(c, resolved, true).(decision.ExternalOnRead)
	return external.LeadsTo
}

// refineExternal turns [decision.External] into [decision.ExternalOnRead] for a
// scoped rule, which approval would not help. It returns any other cause as it is.
func (w *walk) refineExternal(c candidate, resolved string, cause decision.Cause) decision.Cause {
	external, ok := cause.(decision.External)
	if !ok || c.origin != FromRule || !IsMarkdown(resolved) {
		return cause
	}
	// Ignore an error: the file does not load either way.
	if doc, err := w.document(resolved); err == nil && doc.Patterns != nil {
		return decision.ExternalOnRead(external)
	}
	return cause
}
