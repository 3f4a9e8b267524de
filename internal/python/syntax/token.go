package syntax

// Token is the kind of a lexical token. The tree uses it to name operators.
type Token uint8

// The tokens.
const (
	illegal Token = iota // stands where the lexer gave up
	eof
	newline
	indent
	dedent
	identifier
	number
	stringLiteral
	fstringStart
	fstringText
	fstringEnd
	unknown // a character such as $ or ?, which no rule accepts

	lparen
	rparen
	lbracket
	rbracket
	lbrace
	rbrace
	colon
	comma
	semicolon
	dot
	ellipsis
	arrow
	assign
	walrus
	bang
	Tilde

	// The binary operators and their augmented forms are in the same order.
	Plus
	Minus
	Star
	At
	Slash
	SlashSlash
	Percent
	StarStar
	LeftShift
	RightShift
	Ampersand
	Pipe
	Caret

	plusAssign
	minusAssign
	starAssign
	atAssign
	slashAssign
	slashSlashAssign
	percentAssign
	starStarAssign
	leftShiftAssign
	rightShiftAssign
	ampersandAssign
	pipeAssign
	caretAssign

	Less
	LessEqual
	Equal
	NotEqual
	Greater
	GreaterEqual
	NotIn
	IsNot

	In
	Is
	And
	Or
	Not
	kwFalse
	kwNone
	kwTrue
	kwAs
	kwAssert
	kwAsync
	kwAwait
	kwBreak
	kwClass
	kwContinue
	kwDef
	kwDel
	kwElif
	kwElse
	kwExcept
	kwFinally
	kwFor
	kwFrom
	kwGlobal
	kwIf
	kwImport
	kwLambda
	kwNonlocal
	kwPass
	kwRaise
	kwReturn
	kwTry
	kwWhile
	kwWith
	kwYield

	numTokens
)

var spellings = [numTokens]string{
	lparen: "(", rparen: ")", lbracket: "[", rbracket: "]", lbrace: "{", rbrace: "}",
	colon: ":", comma: ",", semicolon: ";", dot: ".", ellipsis: "...", arrow: "->",
	assign: "=", walrus: ":=", bang: "!", Tilde: "~",

	Plus: "+", Minus: "-", Star: "*", At: "@", Slash: "/", SlashSlash: "//", Percent: "%", StarStar: "**",
	LeftShift: "<<", RightShift: ">>", Ampersand: "&", Pipe: "|", Caret: "^",

	plusAssign: "+=", minusAssign: "-=", starAssign: "*=", atAssign: "@=", slashAssign: "/=",
	slashSlashAssign: "//=", percentAssign: "%=", starStarAssign: "**=", leftShiftAssign: "<<=",
	rightShiftAssign: ">>=", ampersandAssign: "&=", pipeAssign: "|=", caretAssign: "^=",

	Less: "<", LessEqual: "<=", Equal: "==", NotEqual: "!=", Greater: ">", GreaterEqual: ">=",
	NotIn: "not in", IsNot: "is not",

	In: "in", Is: "is", And: "and", Or: "or", Not: "not", kwFalse: "False", kwNone: "None", kwTrue: "True",
	kwAs: "as", kwAssert: "assert", kwAsync: "async", kwAwait: "await", kwBreak: "break", kwClass: "class",
	kwContinue: "continue", kwDef: "def", kwDel: "del", kwElif: "elif", kwElse: "else", kwExcept: "except",
	kwFinally: "finally", kwFor: "for", kwFrom: "from", kwGlobal: "global", kwIf: "if", kwImport: "import",
	kwLambda: "lambda", kwNonlocal: "nonlocal", kwPass: "pass", kwRaise: "raise", kwReturn: "return",
	kwTry: "try", kwWhile: "while", kwWith: "with", kwYield: "yield",
}

// String returns the spelling of an operator or a keyword.
func (t Token) String() string { return spellings[t] }

// byFirstByte lists the operators and keywords that begin with each ASCII character.
var byFirstByte = func() (table [128][]Token) {
	for t := lparen; t < numTokens; t++ {
		first := spellings[t][0]
		table[first] = append(table[first], t)
	}
	return table
}()

// lexeme is one token of the source.
type lexeme struct {
	Span
	start, end int32 // byte offsets
	kind       Token
}
