package onefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/python/syntax"
)

// script is the making of one source from all the files of a TorchScript archive.
// Methods are written as plain functions, where Python does not mangle names such as torch.__derive_index.
type script struct {
	// Plain classes come first, since defaults may name them, and classes with methods last.
	plain, functions, classes source
	names                     names
	operators                 operators
	// globals gives the variable of each class and function by its qualified name.
	globals map[string]string
	// integers are the archive's constants that are tensors of one integer.
	integers map[string]int64
	version  int
}

// definition is a class or a function in one of the files.
type definition struct {
	syntax.Stmt
	qualified string
	lines     []string
}

// Script translates the code of a TorchScript archive. The source expects CONSTANTS, a tuple, and defines CLASSES, a
// dict by qualified name. Integers gives those of the constants that are int64 tensors without dimensions.
func Script(archive Archive, integers map[int]int64) (text string, err error) {
	defer diag.Catch(&err)

	s := &script{names: names{}, globals: map[string]string{}, integers: map[string]int64{}, version: versionOf(archive)}
	for i, value := range integers {
		s.integers[fmt.Sprint("CONSTANTS.c", i)] = value
	}
	var definitions []definition
	for _, record := range archive.Names() {
		if strings.HasPrefix(record, "code/") && strings.HasSuffix(record, ".py") {
			definitions = append(definitions, s.declare(record, string(read(archive, record)))...)
		}
	}

	for _, d := range definitions {
		if class, ok := d.Stmt.(*syntax.ClassDef); ok {
			s.class(d, class)
		} else {
			s.function(s.globals[d.qualified], d.Stmt.(*syntax.FunctionDef))
		}
	}
	return "CLASSES = {}\n" + s.operators.definition() + s.plain.String() + s.functions.String() + s.classes.String(), nil
}

func versionOf(archive Archive) int {
	record := "version"
	if !slices.Contains(archive.Names(), record) {
		record = ".data/version"
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(read(archive, record))))
	if err != nil {
		damaged("its version is not a number")
	}
	return version
}

// changedIn gives the version of the format in which an operator got the meaning that it has now.
var changedIn = map[string]int{"aten.div": 4, "aten.div_": 4, "aten.full": 5, "aten.linspace": 8, "aten.logspace": 9}

func (s *script) operator(namespace, name string) string {
	if s.version < changedIn[namespace+"."+name] {
		namespace = "former"
	}
	return s.operators.variable(s.names, namespace+"."+name, namespace+"__"+name)
}

// keywordMark follows an attribute whose name is one of Python's keywords, which TorchScript allows.
const keywordMark = "__keyword"

var (
	anyKeyword       = "(?:" + strings.Join(reserved, "|") + ")"
	keywordAttribute = regexp.MustCompile(`(?m)"(?:[^"\\\n]|\\.)*"|[\w)]\.` + anyKeyword + `\b|^  ` + anyKeyword + ` : `)
)

func markKeywords(text string) string {
	return keywordAttribute.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return match
		}
		if name, isDeclaration := strings.CutSuffix(match, " : "); isDeclaration {
			return name + keywordMark + " : "
		}
		return match + keywordMark
	})
}

func (s *script) declare(record, text string) (definitions []definition) {
	file := syntax.NewFile(record, markKeywords(text))
	statements, err := syntax.Parse(file)
	if err != nil {
		damaged("%s is not valid: %v", record, err)
	}

	module, lines := strings.ReplaceAll(strings.TrimSuffix(record[len("code/"):], ".py"), "/", "."), strings.Split(file.Text, "\n")
	for _, statement := range statements {
		var name string
		switch statement := statement.(type) {
		case *syntax.ClassDef:
			name = statement.Name
		case *syntax.FunctionDef:
			name = statement.Name
		case *syntax.Import, *syntax.Assign: // older files list what they use, and give a version
			continue
		default:
			refuse(statement)
		}
		s.globals[module+"."+name] = s.names.fresh("script__" + name)
		definitions = append(definitions, definition{statement, module + "." + name, lines})
	}
	return definitions
}

func refuse(node syntax.Node) {
	kind := strings.TrimPrefix(fmt.Sprintf("%T", node), "*syntax.")
	damaged("line %d of its code is not TorchScript (%s)", node.Pos().Line, kind)
}

func (s *script) class(d definition, class *syntax.ClassDef) {
	kind, out := "", &s.classes
	if len(class.Bases) > 0 {
		kind = dottedName(class.Bases[0])
	}
	if kind == "Enum" || kind == "NamedTuple" {
		out = &s.plain
	}

	var keys, values, fields []string
	add := func(key, value string) { keys, values = append(keys, literal(unmarked(key))), append(values, value) }
	outside := &function{script: s}
	for _, statement := range class.Body {
		switch statement := statement.(type) {
		case *syntax.FunctionDef:
			variable := s.names.fresh("script__" + class.Name + "_" + statement.Name)
			s.function(variable, statement)
			add(statement.Name, variable)
			if statement.Name == "forward" {
				add("code", literal(d.text(statement)))
			}
		case *syntax.AnnAssign:
			fields = append(fields, unmarked(dottedName(statement.Target)))
			if statement.Value != nil {
				add(dottedName(statement.Target), outside.expression(statement.Value))
			}
		case *syntax.Assign:
			if name := dottedName(statement.Targets[0]); name != "" && name != "__annotations__" {
				add(name, outside.expression(statement.Value))
			}
		case *syntax.Pass:
		default:
			refuse(statement)
		}
	}
	out.line("%s = CLASSES[%s] = %s", s.globals[d.qualified], literal(d.qualified),
		call("__run__.define", literal(kind), literal(d.qualified), list(literals(fields)), dict(keys, values)))
}

func unmarked(name string) string { return strings.TrimSuffix(name, keywordMark) }

// text gives a method as the file has it.
func (d definition) text(method syntax.Node) string {
	lines := slices.Clone(d.lines[method.Pos().Line-1 : min(int(method.Pos().EndLine), len(d.lines))])
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(strings.TrimPrefix(line, "  "), keywordMark, "")
	}
	return strings.Join(lines, "\n") + "\n"
}
