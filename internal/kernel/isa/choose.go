package isa

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/amd64"
	"github.com/magneto/magneto/internal/kernel/arm64"
)

// variable is the environment variable that forces an instruction set.
const variable = "MAGNETO_ISA"

// candidate is an instruction set, and whether both this processor and its operating system support it.
type candidate struct {
	*Set
	supported bool
}

// candidates lists every instruction set, the best first.
func candidates() []candidate {
	// F16C is older than the rest, and comes with them.
	x86 := &cpu.X86
	avx2 := x86.HasAVX2 && x86.HasFMA && x86.HasBMI1 && x86.HasBMI2
	avx512 := avx2 && x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512BW && x86.HasAVX512VL

	return []candidate{
		{Encoded(amd64.AVX512(), amd64.Compile), avx512},
		{Encoded(amd64.AVX2(), amd64.Compile), avx2},
		{Encoded(arm64.NEON(), arm64.Compile), runtime.GOARCH == "arm64"},
		{Portable(), true},
	}
}

// Supported lists the instruction sets of this processor, the best first and Portable last.
func Supported() (sets []*Set) {
	for _, c := range candidates() {
		if c.supported {
			sets = append(sets, c.Set)
		}
	}
	return sets
}

// Host is the instruction set to use: the one that MAGNETO_ISA names, or else the best. If the system denies
// executable memory it is Portable, and says so once. It passes over a MAGNETO_ISA that Check refuses.
func Host() *Set {
	set, err := named(os.Getenv(variable), candidates())
	if err != nil {
		set = Supported()[0]
	}
	if set.encode != nil && set.Build("probe", func(*kernel.Builder) {}).native == nil {
		return Portable()
	}
	return set
}

// Check reports a MAGNETO_ISA that names no instruction set of this machine.
func Check() error {
	_, err := named(os.Getenv(variable), candidates())
	return err
}

// named finds a supported set, whatever the case of its name and with or without its hyphen. No name means the best.
func named(name string, all []candidate) (*Set, error) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(name), "-", "")) }
	matches := func(c candidate) bool { return plain(name) == "" || plain(name) == plain(c.Name) }

	var choices []string
	for _, c := range all {
		if !c.supported {
			continue
		}
		if matches(c) {
			return c.Set, nil
		}
		choices = append(choices, c.Name)
	}

	problem := "which is not an instruction set"
	if slices.ContainsFunc(all, matches) {
		problem = "which this machine does not support"
	}
	return nil, fmt.Errorf("%s is %q, %s: the choices here are %s", variable, name, problem, strings.Join(choices, ", "))
}
