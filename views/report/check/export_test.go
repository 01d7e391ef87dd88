package check

// ConcernedFiles returns the files by which a finding is told from others.
func (f Finding) ConcernedFiles() [2]string { return f.identity.files }
