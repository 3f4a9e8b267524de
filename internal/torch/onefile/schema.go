package onefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
)

// This file has the parts of torch.export's JSON that are needed to run a program.

// schemaVersion is the major version that they follow.
const schemaVersion = 8

type exportedProgram struct {
	Module struct {
		Graph     exportedGraph
		Signature struct {
			Inputs  []union `json:"input_specs"`
			Outputs []union `json:"output_specs"`
		}
		Calls []struct {
			FQN       string
			Signature *callSignature
		} `json:"module_call_graph"`
		NamedTuples map[string]struct {
			Fields []string `json:"field_names"`
		} `json:"treespec_namedtuple_fields"`
	} `json:"graph_module"`
	Ranges map[string]sizeRange `json:"range_constraints"`
	Guards []string             `json:"guards_code"`
}

type versions struct {
	Schema struct{ Major int } `json:"schema_version"`
	Torch  string              `json:"torch_version"`
}

type callSignature struct {
	In    string   `json:"in_spec"`
	Out   string   `json:"out_spec"`
	Names []string `json:"forward_arg_names"`
}

type sizeRange struct {
	Min *int64 `json:"min_val"`
	Max *int64 `json:"max_val"`
}

type exportedGraph struct {
	Inputs, Outputs []union
	Nodes           []exportedNode
	// Only the entries for inputs are read.
	Tensors  map[string]json.RawMessage `json:"tensor_values"`
	Integers map[string]union           `json:"sym_int_values"`
}

type exportedNode struct {
	Target string
	Inputs []struct {
		Name string
		Arg  union
		Kind int
	}
	Outputs []union
}

const keywordArgument = 2

type tensorMeta struct {
	DType, Layout  int
	Sizes, Strides []union
	Offset         union `json:"storage_offset"`
	RequiresGrad   bool  `json:"requires_grad"`
}

// valueSpec is any kind of entry in a signature, which says what an input or an output of the graph is for.
type valueSpec struct {
	Parameter  string `json:"parameter_name"`
	Buffer     string `json:"buffer_name"`
	Constant   string `json:"tensor_constant_name"`
	UserInput  string `json:"user_input_name"`
	Persistent bool
}

// payload says where a tensor is stored.
type payload struct {
	Path    string      `json:"path_name"`
	Pickled bool        `json:"use_pickle"`
	Meta    *tensorMeta `json:"tensor_meta"`
}

type named struct{ Name string }

// union is an object with one key, which says what its value is.
type union struct {
	kind  string
	value json.RawMessage
}

func (u *union) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if len(fields) != 1 {
		return errors.New("a value does not have exactly one kind")
	}
	for u.kind, u.value = range fields {
	}
	return nil
}

// float is a number, or one of the strings that stand for infinities and NaN.
type float float64

func (f *float) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 64)
	*f = float(value)
	return err
}

func decode[T any](what string, data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		damaged("%s is not valid: %v", what, err)
	}
	return value
}

func contents[T any](u union) T {
	return decode[T]("a value of the kind "+strconv.Quote(u.kind), u.value)
}

// enumerations give the members of torch that the schema's numbers stand for.
var enumerations = map[string]map[int]string{
	"as_scalar_type": {
		1: "uint8", 2: "int8", 3: "int16", 4: "int32", 5: "int64", 6: "float16", 7: "float32", 8: "float64",
		10: "complex64", 11: "complex128", 12: "bool", 13: "bfloat16", 28: "uint16", 34: "uint32", 35: "uint64",
	},
	"as_layout":        {7: "strided"},
	"as_memory_format": {1: "contiguous_format", 2: "channels_last", 3: "channels_last_3d", 4: "preserve_format"},
}

var missingMembers = map[string]string{
	"as_scalar_type":   "a dtype such as float8 or complex32",
	"as_layout":        "a sparse or other special layout",
	"as_memory_format": "a memory format",
}

func member(kind string, number int) string {
	name := enumerations[kind][number]
	if name == "" {
		unimplemented("%s (number %d)", missingMembers[kind], number)
	}
	return "__run__.torch." + name
}
