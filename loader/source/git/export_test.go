package git

// KillChildren kills the long-lived children without telling r.
func (r *Repo) KillChildren() {
	r.objects.kill()
	r.ignores.kill()
}
