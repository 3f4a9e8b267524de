//go:build !unix && !windows

package system

import (
	"errors"
	"os"
)

func mapView(*os.File, int64, int, Sharing) ([]byte, error) { return nil, errors.ErrUnsupported }

func flushView([]byte) error { return nil }

func unmapView([]byte) {}
