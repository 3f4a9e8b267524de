//go:build !unix

package store

import "io/fs"

const withoutWaiting = 0

// isPrivate relies on the access list that the folder inherits, which for the user's own cache folder is private.
func isPrivate(fs.FileInfo) bool { return true }
