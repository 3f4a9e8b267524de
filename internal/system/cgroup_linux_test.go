package system

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestControlGroups(t *testing.T) {
	for name, test := range map[string]struct {
		groups string
		files  map[string]string
		quota  float64
		memory uint64
	}{
		"no limit": {"0::/\n", map[string]string{"cpu.max": "max 100000\n", "memory.max": "max\n"}, 0, math.MaxUint64},
		"a container": {
			"0::/\n", map[string]string{"cpu.max": "150000 100000\n", "memory.max": "4096\n"}, 1.5, 4096,
		},
		"a tighter parent": {
			"0::/pod/app\n",
			map[string]string{
				"pod/app/cpu.max": "400000 100000", "pod/cpu.max": "50000 100000",
				"pod/app/memory.max": "100", "pod/memory.max": "200",
			},
			0.5, 100,
		},
		"the first version": {
			"5:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n",
			map[string]string{
				"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000",
				"cpu/docker/cpu.cfs_quota_us": "-1", "cpu/docker/cpu.cfs_period_us": "100000",
				"memory/memory.limit_in_bytes": "300",
			},
			2, 300,
		},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(test.groups)}}
		for file, text := range test.files {
			root[groupsMount+"/"+file] = &fstest.MapFile{Data: []byte(text)}
		}
		if quota, memory := groupQuota(root), groupMemory(root); quota != test.quota || memory != test.memory {
			t.Errorf("%s: %v processors and %d bytes", name, quota, memory)
		}
	}
}
