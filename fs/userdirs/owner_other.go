//go:build !unix

package userdirs

// isOwnFolder trusts no folder where its mode does not say who can change it.
func isOwnFolder(string) bool { return false }
