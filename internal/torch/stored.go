package torch

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/store"
)

// This file joins capture and the kernel cache to the store that outlives the process.

// disk is a runtime's use of the store.
type disk struct {
	folder string
	store  *store.Store
	// What has become of kernels since Python last asked.
	kernels tally
}

type tally struct {
	loaded, saved atomic.Int64
	failure       atomic.Pointer[error]
}

// open needs all the process's files: a program that is kept to some could otherwise plant machine code in one.
func (d *disk) open(t *object.Thread) (*store.Store, error) {
	if !host.HasEverything(t) {
		return nil, errors.New("the runtime has not been granted all files")
	}
	folder, err := store.Folder(func(name string) string { return host.Getenv(t, name) })
	if err == nil && (d.store == nil || folder != d.folder) {
		d.folder = folder
		d.store, err = store.Open(folder, store.DefaultLimit)
	}
	return d.store, err
}

// section is the entries whose keys have one prefix.
type section struct {
	store  *store.Store
	prefix string
	tally  *tally
}

func (s section) Get(key string) ([]byte, bool) {
	entry, found := s.store.Get(s.prefix + key)
	if found {
		s.tally.loaded.Add(1)
	}
	return entry, found
}

func (s section) Put(key string, entry []byte) {
	if err := s.store.Put(s.prefix+key, entry); err != nil {
		s.tally.failure.Store(&err)
	} else {
		s.tally.saved.Add(1)
	}
}

// useDisk follows the settings that keep things across runs.
func (c config) useDisk(s *capture.Settings) {
	d, allowed := object.State[disk](c.t), !c.flag("force_disable_caches")

	if allowed && c.flag("automatic_dynamic_local_pgo") && c.get("job_id") != object.None {
		if opened, err := d.open(c.t); err == nil {
			s.Memory = section{opened, fmt.Sprintf("sizes %q %q ", c.text("cache_key_tag"), c.text("job_id")), new(tally)}
		}
	}

	machine := pytensor.ModesOf(c.t).Context.Machine
	pytensor.Check(machine.Shelve(nil))
	if allowed && c.flag("caching_precompile") {
		opened, openErr := d.open(c.t)
		build, buildErr := store.BuildID()
		err := errors.Join(openErr, buildErr)
		if err == nil {
			err = machine.Shelve(section{opened, fmt.Sprintf("kernel %q %s", c.text("cache_key_tag"), build), &d.kernels})
		}
		if err != nil {
			d.kernels.failure.Store(&err)
		}
	}
}

func init() {
	addImpure(internals, map[string]pytensor.Body{
		// _take_kernel_tally() gives how many kernels were loaded and saved since the last call, and why one was not or "".
		"_take_kernel_tally": func(t *object.Thread, _ object.Args) object.Value {
			kernels, why := &object.State[disk](t).kernels, ""
			if failure := kernels.failure.Swap(nil); failure != nil {
				why = (*failure).Error()
			}
			return object.NewTuple(object.Int(kernels.loaded.Swap(0)), object.Int(kernels.saved.Swap(0)), object.NewStr(why))
		},
	})
}
