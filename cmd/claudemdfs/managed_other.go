//go:build !windows

package main

import "claudemdfs/loader/policy"

// readRegistry finds nothing, since only Windows has a registry.
func readRegistry() (policy.Registry, error) { return policy.Registry{}, nil }
