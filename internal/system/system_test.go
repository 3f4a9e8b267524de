package system

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func TestThreadsFollowTheEnvironment(t *testing.T) {
	t.Setenv("GOMAXPROCS", "set")
	usual := runtime.GOMAXPROCS(0)
	for _, test := range []struct {
		omp, mkl string
		want     int
	}{
		{"", "", usual}, {"3", "", 3}, {" 5,2", "", 5}, {"3", "7", 7},
		{"0", "", usual}, {"-2", "", usual}, {"many", "", usual}, {"99999999", "", MostThreads},
	} {
		t.Setenv("OMP_NUM_THREADS", test.omp)
		t.Setenv("MKL_NUM_THREADS", test.mkl)
		if got := Threads(); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}

func TestSizesArePlausible(t *testing.T) {
	if c := Caches(); c.L1 < 8<<10 || c.L1 > 1<<20 || c.L2 < c.L1 || c.L3 < c.L1 {
		t.Errorf("caches: %+v", c)
	}
	if Memory() < 64<<20 {
		t.Errorf("memory: %d", Memory())
	}
}

func TestMapping(t *testing.T) {
	const offset = granularity + 3
	name := filepath.Join(t.TempDir(), "données 1.bin")
	if err := os.WriteFile(name, append(make([]byte, offset), "abcd"...), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// Windows does not remove a mapped file, so this also shows that mappings end.
		for try := 0; os.Remove(name) != nil && try < 500; try++ {
			runtime.GC()
			time.Sleep(10 * time.Millisecond)
		}
	})

	for _, test := range []struct {
		sharing Sharing
		flag    int
		want    string
	}{{Private, os.O_RDONLY, "abcd"}, {Shared, os.O_RDWR, "aXcd"}} {
		file, err := os.OpenFile(name, test.flag, 0)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Map(file, offset, 5, test.sharing); err == nil {
			t.Error("mapped bytes past the end")
		}
		mapping, err := Map(file, offset, 4, test.sharing)
		file.Close()
		if err != nil || string(mapping.Bytes) != "abcd" {
			t.Fatalf("got %v, %v", mapping, err)
		}

		mapping.Bytes[1] = 'X'
		if err := mapping.Flush(); err != nil {
			t.Error(err)
		}
		if contents, _ := os.ReadFile(name); !bytes.HasSuffix(contents, []byte(test.want)) {
			t.Errorf("the file ends with %q, want %q", contents[offset:], test.want)
		}
	}
}
