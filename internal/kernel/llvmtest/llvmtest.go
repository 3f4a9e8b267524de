// Package llvmtest checks encoders against LLVM's disassembler, which shares nothing with them.
package llvmtest

import (
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record LLVM's listings in testdata")

// Architecture is one kind of machine code, as LLVM knows it.
type Architecture struct {
	Triple    string
	directive string // makes an assembler accept the syntax of the listings
	variant   string
}

// The architectures.
var (
	AMD64 = Architecture{"x86_64", ".intel_syntax noprefix", "1"}
	ARM64 = Architecture{"aarch64", "", "0"}
)

const disassembler = "llvm-mc"

// Disassemble lists code, an instruction to a line. It skips the test where LLVM is not installed.
func (a Architecture) Disassemble(t *testing.T, code []byte) []string {
	t.Helper()
	lines, _ := a.disassemble(t, code)
	return lines
}

var listedInstruction = regexp.MustCompile(`(?m)^\t(.*?) *(?:(?:#|//) .*\n *)*(?:#|//) encoding: \[(.*)\]`)

func (a Architecture) disassemble(t *testing.T, code []byte) (lines []string, sizes []int) {
	t.Helper()
	if _, err := exec.LookPath(disassembler); err != nil {
		t.Skip(err)
	}

	command := exec.CommandContext(t.Context(), disassembler,
		"-disassemble", "-show-encoding", "-triple="+a.Triple, "-output-asm-variant="+a.variant)
	command.Stdin = strings.NewReader(fmt.Sprintf("% #x", code))
	listing, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range listedInstruction.FindAllStringSubmatch(string(listing), -1) {
		lines = append(lines, strings.Join(strings.Fields(match[1]), " "))
		sizes = append(sizes, 1+strings.Count(match[2], ","))
	}
	return lines, sizes
}

var backwardJump = regexp.MustCompile(`^(j\w+|b\.\w+) #?-(\d+)$`)

// Loops lists each loop in code by itself, as an assembler would read it.
func (a Architecture) Loops(t *testing.T, code []byte) (loops []string) {
	t.Helper()
	lines, sizes := a.disassemble(t, code)
	for end, line := range lines {
		jump := backwardJump.FindStringSubmatch(line)
		if jump == nil {
			continue
		}

		distance, _ := strconv.Atoi(jump[2])
		if a == AMD64 {
			distance -= sizes[end] // it counts from the end of the jump
		}
		start := end
		for ; distance > 0 && start > 0; distance -= sizes[start] {
			start--
		}
		loops = append(loops, fmt.Sprintf("%s\nagain:\n%s\n%s again\n",
			a.directive, strings.Join(lines[start:end], "\n"), jump[1]))
	}
	return loops
}

// Sample is one encoded instruction.
type Sample struct {
	Code []byte
	// Want is a regular expression for the whole of its listing.
	Want string
	// Recorded samples have their listing in testdata, and so are checked without LLVM too.
	Recorded bool
}

// Check compares samples with the listings in a file, and with LLVM's own where it is installed.
func (a Architecture) Check(t *testing.T, file string, samples []Sample) {
	t.Helper()
	t.Run("recorded", func(t *testing.T) {
		recorded := slices.DeleteFunc(slices.Clone(samples), func(s Sample) bool { return !s.Recorded })
		if *update {
			write(t, file, recorded, a.list(t, recorded))
		}
		compare(t, recorded, read(t, file, recorded))
	})
	t.Run("LLVM", func(t *testing.T) { compare(t, samples, a.list(t, samples)) })
}

func (a Architecture) list(t *testing.T, samples []Sample) []string {
	t.Helper()
	var code []byte
	for _, s := range samples {
		code = append(code, s.Code...)
	}
	return a.Disassemble(t, code)
}

func compare(t *testing.T, samples []Sample, lines []string) {
	t.Helper()
	for i, s := range samples[:min(len(samples), len(lines))] {
		if !regexp.MustCompile("^(?:" + s.Want + ")$").MatchString(lines[i]) {
			t.Fatalf("%x is %q, want %q", s.Code, lines[i], s.Want)
		}
	}
	if len(lines) != len(samples) {
		t.Fatalf("%d instructions were listed as %d", len(samples), len(lines))
	}
}

func write(t *testing.T, file string, samples []Sample, lines []string) {
	t.Helper()
	compare(t, samples, lines)
	var text strings.Builder
	for i, s := range samples {
		fmt.Fprintf(&text, "%x\t%s\n", s.Code, lines[i])
	}
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string, samples []Sample) (lines []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	listings := map[string]string{}
	for line := range strings.Lines(string(text)) {
		code, listing, _ := strings.Cut(strings.TrimSpace(line), "\t")
		listings[code] = listing
	}

	for _, s := range samples {
		listing, ok := listings[hex.EncodeToString(s.Code)]
		if !ok {
			t.Fatalf("%s lacks %x, meant as %q: with LLVM installed, -update records it", file, s.Code, s.Want)
		}
		lines = append(lines, listing)
	}
	return lines
}
