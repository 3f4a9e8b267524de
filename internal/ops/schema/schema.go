// Package schema reads operator signatures in ATen's syntax.
package schema

import "strings"

// Base is a type without its list and optional marks.
type Base string

// The base types that Magneto's operators use.
const (
	Tensor       Base = "Tensor"
	Scalar       Base = "Scalar"
	Int          Base = "int"
	SymInt       Base = "SymInt"
	Float        Base = "float"
	Bool         Base = "bool"
	Str          Base = "str"
	ScalarType   Base = "ScalarType"
	MemoryFormat Base = "MemoryFormat"
	Generator    Base = "Generator"
)

// Type is the type of a parameter or a result.
type Type struct {
	Base Base
	List bool
	// Length is n in int[n], where one number stands for n copies. It is 0 if not given.
	Length int
	// Optional is the mark in Tensor? and int[]?, and Holes the one in Tensor?[].
	Optional, Holes bool
	// Alias is the a in Tensor(a), and Mutable the mark in Tensor(a!).
	Alias   string
	Mutable bool
}

// Field is a parameter or a result. A result's name may be empty.
type Field struct {
	Name string
	Type Type
	// Default is the text after "=".
	Default     string
	KeywordOnly bool
}

// Schema is an operator's signature.
type Schema struct {
	Name     string
	Overload string
	Params   []Field
	Results  []Field
}

// FullName gives the name with its overload, such as "add.Tensor".
func (s *Schema) FullName() string {
	return strings.TrimSuffix(s.Name+"."+s.Overload, ".")
}
