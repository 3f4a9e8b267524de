// Package view holds the operators that give other layouts of the same storage.
package view

import "github.com/magneto/magneto/internal/ops"

func alias(self ops.Value) ops.Value { return self.WithLayout(self.Layout()) }
