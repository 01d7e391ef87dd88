//go:build !unix

package fix

import (
	"io/fs"
	"os"
)

// copyOwner does nothing here: a new file inherits its folder's permissions.
func copyOwner(*os.File, fs.FileInfo) {}
