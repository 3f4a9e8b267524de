package syntax

// Span is a stretch of source. Lines count from 1; columns count bytes from 0, and EndCol is exclusive.
type Span struct {
	Line, Col, EndLine, EndCol int32
}

// Pos returns the span itself, which makes every struct that embeds one a Node.
func (s Span) Pos() Span { return s }

func (s Span) through(end Span) Span { return Span{s.Line, s.Col, end.EndLine, end.EndCol} }

// Node is any part of a syntax tree.
type Node interface{ Pos() Span }

// The three families of nodes. The tree has the shape of Python's ast module.
type (
	Expr    = Node
	Stmt    = Node
	Pattern = Node
)

// Bytes is the value of a bytes literal.
type Bytes string

// Ellipsis is the value of `...`.
type Ellipsis struct{}

// Expressions.
type (
	// Constant holds nil, bool, int64, *big.Int, float64, complex128, string, Bytes or Ellipsis.
	Constant struct {
		Span
		Value any
	}
	// Name is an identifier, in NFKC form.
	Name struct {
		Span
		ID            string
		parenthesized bool
	}
	// Attribute is Value.Name.
	Attribute struct {
		Span
		Value Expr
		Name  string
	}
	// Subscript is Value[Index].
	Subscript struct {
		Span
		Value, Index Expr
	}
	// Slice is Lower:Upper:Step, where any part may be nil.
	Slice struct {
		Span
		Lower, Upper, Step Expr
	}
	// Starred is *Value.
	Starred struct {
		Span
		Value Expr
	}
	// NamedExpr is Target := Value.
	NamedExpr struct {
		Span
		Target *Name
		Value  Expr
	}
	// UnaryOp applies Plus, Minus, Tilde or Not.
	UnaryOp struct {
		Span
		Op      Token
		Operand Expr
	}
	// BinOp applies one of the operators from Plus to Caret.
	BinOp struct {
		Span
		Op          Token
		Left, Right Expr
	}
	// BoolOp joins values with And or with Or.
	BoolOp struct {
		Span
		Op     Token
		Values []Expr
	}
	// Compare is a chain of comparisons, with one more operand than operators.
	Compare struct {
		Span
		Ops      []Token
		Operands []Expr
	}
	// IfExp is Body if Test else Else.
	IfExp struct {
		Span
		Test, Body, Else Expr
	}
	// Lambda is an anonymous function.
	Lambda struct {
		Span
		Params *Params
		Body   Expr
	}
	// Call is Func(Args, Keywords).
	Call struct {
		Span
		Func     Expr
		Args     []Expr
		Keywords []*Keyword
	}
	// Keyword is the argument Name=Value, or **Value when Name is empty.
	Keyword struct {
		Span
		Name  string
		Value Expr
	}
	// Sequence is the display of a tuple, a list or a set.
	Sequence struct {
		Span
		Kind  Collection
		Items []Expr
	}
	// Dict is a dict display. A nil key stands for **value.
	Dict struct {
		Span
		Keys, Values []Expr
	}
	// Comprehension is a comprehension or a generator expression. Only a dict's has a Key.
	Comprehension struct {
		Span
		Kind       Collection
		Key, Value Expr
		Clauses    []*Clause
	}
	// Clause is one `for` of a comprehension, with the conditions that follow it.
	Clause struct {
		Target, Iter Expr
		Ifs          []Expr
		Async        bool
	}
	// Await is await Value.
	Await struct {
		Span
		Value Expr
	}
	// Yield is yield [Value], or yield from Value.
	Yield struct {
		Span
		Value Expr
		From  bool
	}
	// FString is a sequence of string constants and fields.
	FString struct {
		Span
		Parts []Expr
	}
	// Field is {Value!Conversion:Spec} in an f-string. Conversion is 0, 's', 'r' or 'a'.
	Field struct {
		Span
		Value      Expr
		Conversion byte
		Spec       *FString
	}
)

// Collection says what a display or a comprehension builds.
type Collection uint8

// The collections.
const (
	TupleKind Collection = iota
	ListKind
	SetKind
	DictKind
	GeneratorKind
)

// Params is a function's parameter list.
type Params struct {
	Positional   []*Param
	PosOnlyCount int
	VarArgs      *Param
	KeywordOnly  []*Param
	VarKeywords  *Param
}

// Param is one parameter. Annotation and Default may be nil.
type Param struct {
	Span
	Name                string
	Annotation, Default Expr
}

// TypeParam is T, *Ts or **P, as Stars is 0, 1 or 2. Bound and Default may be nil.
type TypeParam struct {
	Span
	Name           string
	Stars          int
	Bound, Default Expr
}

// Statements.
type (
	// ExprStmt evaluates an expression for its effect.
	ExprStmt struct {
		Span
		Value Expr
	}
	// Assign is Targets[0] = Targets[1] = ... = Value.
	Assign struct {
		Span
		Targets []Expr
		Value   Expr
	}
	// AugAssign is Target Op= Value.
	AugAssign struct {
		Span
		Op            Token
		Target, Value Expr
	}
	// AnnAssign is Target: Annotation [= Value]. It is Simple when the target is a bare name.
	AnnAssign struct {
		Span
		Target, Annotation, Value Expr
		Simple                    bool
	}
	// TypeAlias is type Name[TypeParams] = Value.
	TypeAlias struct {
		Span
		Name       string
		TypeParams []*TypeParam
		Value      Expr
	}
	// Delete is del Targets.
	Delete struct {
		Span
		Targets []Expr
	}
	// Pass does nothing.
	Pass struct{ Span }
	// Break leaves a loop.
	Break struct{ Span }
	// Continue starts a loop's next turn.
	Continue struct{ Span }
	// Return is return [Value].
	Return struct {
		Span
		Value Expr
	}
	// Raise is raise [Exception [from Cause]].
	Raise struct {
		Span
		Exception, Cause Expr
	}
	// Assert is assert Test[, Message].
	Assert struct {
		Span
		Test, Message Expr
	}
	// Declare is a global or a nonlocal statement.
	Declare struct {
		Span
		Names    []string
		Nonlocal bool
	}
	// Import is import Names.
	Import struct {
		Span
		Names []*Alias
	}
	// ImportFrom is from Module import Names, with Level dots before the module.
	ImportFrom struct {
		Span
		Module string
		Level  int
		Names  []*Alias
	}
	// Alias is Name [as As].
	Alias struct {
		Span
		Name, As string
	}
	// If is a conditional. An elif is an If alone in Else.
	If struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}
	// While is a while loop.
	While struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}
	// For is a for loop.
	For struct {
		Span
		Target, Iter Expr
		Body, Else   []Stmt
		Async        bool
	}
	// With is a with statement.
	With struct {
		Span
		Items []WithItem
		Body  []Stmt
		Async bool
	}
	// WithItem is Manager [as Target].
	WithItem struct {
		Manager, Target Expr
	}
	// Try is a try statement. With Star, its handlers are except* clauses.
	Try struct {
		Span
		Body          []Stmt
		Handlers      []*Except
		Else, Finally []Stmt
		Star          bool
	}
	// Except is the clause except [Type [as Name]].
	Except struct {
		Span
		Type Expr
		Name string
		Body []Stmt
	}
	// Match is a match statement.
	Match struct {
		Span
		Subject Expr
		Cases   []*Case
	}
	// Case is the clause case Pattern [if Guard].
	Case struct {
		Pattern Pattern
		Guard   Expr
		Body    []Stmt
	}
	// FunctionDef is a def statement.
	FunctionDef struct {
		Span
		Name       string
		Decorators []Expr
		TypeParams []*TypeParam
		Params     *Params
		Returns    Expr
		Body       []Stmt
		Async      bool
	}
	// ClassDef is a class statement.
	ClassDef struct {
		Span
		Name       string
		Decorators []Expr
		TypeParams []*TypeParam
		Bases      []Expr
		Keywords   []*Keyword
		Body       []Stmt
	}
)

// Patterns.
type (
	// ValuePattern matches a literal or a dotted name.
	ValuePattern struct {
		Span
		Value Expr
	}
	// CapturePattern binds Name, unless it is empty, to what Pattern matches. A nil Pattern matches anything.
	CapturePattern struct {
		Span
		Pattern Pattern
		Name    string
	}
	// StarPattern is *Name in a sequence pattern. Name is empty for *_.
	StarPattern struct {
		Span
		Name string
	}
	// OrPattern is Alternatives joined by |.
	OrPattern struct {
		Span
		Alternatives []Pattern
	}
	// SequencePattern is [Items].
	SequencePattern struct {
		Span
		Items []Pattern
	}
	// MappingPattern is {Keys: Values, **Rest}.
	MappingPattern struct {
		Span
		Keys   []Expr
		Values []Pattern
		Rest   string
	}
	// ClassPattern is Class(Args), of which the last len(Names) are given by name.
	ClassPattern struct {
		Span
		Class Expr
		Args  []Pattern
		Names []string
	}
)
