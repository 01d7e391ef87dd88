//go:build !unix

package agents

import (
	"io/fs"
	"os"
)

// keepOwner does nothing: a new file inherits its folder's permissions.
func keepOwner(*os.File, fs.FileInfo) {}
