package object

// The built-in exception classes. Exception is spelled ExceptionType, as the struct has its name.
var (
	BaseException             = builtinException("BaseException", ObjectType)
	BaseExceptionGroup        = builtinException("BaseExceptionGroup", BaseException)
	GeneratorExit             = builtinException("GeneratorExit", BaseException)
	KeyboardInterrupt         = builtinException("KeyboardInterrupt", BaseException)
	SystemExit                = builtinException("SystemExit", BaseException)
	ExceptionType             = builtinException("Exception", BaseException)
	ArithmeticError           = builtinException("ArithmeticError", ExceptionType)
	FloatingPointError        = builtinException("FloatingPointError", ArithmeticError)
	OverflowError             = builtinException("OverflowError", ArithmeticError)
	ZeroDivisionError         = builtinException("ZeroDivisionError", ArithmeticError)
	AssertionError            = builtinException("AssertionError", ExceptionType)
	AttributeError            = builtinException("AttributeError", ExceptionType)
	BufferError               = builtinException("BufferError", ExceptionType)
	EOFError                  = builtinException("EOFError", ExceptionType)
	ExceptionGroup            = builtinException("ExceptionGroup", BaseExceptionGroup, ExceptionType)
	ImportError               = builtinException("ImportError", ExceptionType)
	ModuleNotFoundError       = builtinException("ModuleNotFoundError", ImportError)
	LookupError               = builtinException("LookupError", ExceptionType)
	IndexError                = builtinException("IndexError", LookupError)
	KeyError                  = builtinException("KeyError", LookupError)
	MemoryError               = builtinException("MemoryError", ExceptionType)
	NameError                 = builtinException("NameError", ExceptionType)
	UnboundLocalError         = builtinException("UnboundLocalError", NameError)
	OSError                   = builtinException("OSError", ExceptionType)
	BlockingIOError           = builtinException("BlockingIOError", OSError)
	ChildProcessError         = builtinException("ChildProcessError", OSError)
	ConnectionError           = builtinException("ConnectionError", OSError)
	BrokenPipeError           = builtinException("BrokenPipeError", ConnectionError)
	ConnectionAbortedError    = builtinException("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError    = builtinException("ConnectionRefusedError", ConnectionError)
	ConnectionResetError      = builtinException("ConnectionResetError", ConnectionError)
	FileExistsError           = builtinException("FileExistsError", OSError)
	FileNotFoundError         = builtinException("FileNotFoundError", OSError)
	InterruptedError          = builtinException("InterruptedError", OSError)
	IsADirectoryError         = builtinException("IsADirectoryError", OSError)
	NotADirectoryError        = builtinException("NotADirectoryError", OSError)
	PermissionError           = builtinException("PermissionError", OSError)
	ProcessLookupError        = builtinException("ProcessLookupError", OSError)
	TimeoutError              = builtinException("TimeoutError", OSError)
	ReferenceError            = builtinException("ReferenceError", ExceptionType)
	RuntimeError              = builtinException("RuntimeError", ExceptionType)
	NotImplementedError       = builtinException("NotImplementedError", RuntimeError)
	PythonFinalizationError   = builtinException("PythonFinalizationError", RuntimeError)
	RecursionError            = builtinException("RecursionError", RuntimeError)
	StopAsyncIteration        = builtinException("StopAsyncIteration", ExceptionType)
	StopIteration             = builtinException("StopIteration", ExceptionType)
	SyntaxError               = builtinException("SyntaxError", ExceptionType)
	IndentationError          = builtinException("IndentationError", SyntaxError)
	TabError                  = builtinException("TabError", IndentationError)
	SystemError               = builtinException("SystemError", ExceptionType)
	TypeError                 = builtinException("TypeError", ExceptionType)
	ValueError                = builtinException("ValueError", ExceptionType)
	UnicodeError              = builtinException("UnicodeError", ValueError)
	UnicodeDecodeError        = builtinException("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError        = builtinException("UnicodeEncodeError", UnicodeError)
	UnicodeTranslateError     = builtinException("UnicodeTranslateError", UnicodeError)
	Warning                   = builtinException("Warning", ExceptionType)
	BytesWarning              = builtinException("BytesWarning", Warning)
	DeprecationWarning        = builtinException("DeprecationWarning", Warning)
	EncodingWarning           = builtinException("EncodingWarning", Warning)
	FutureWarning             = builtinException("FutureWarning", Warning)
	ImportWarning             = builtinException("ImportWarning", Warning)
	PendingDeprecationWarning = builtinException("PendingDeprecationWarning", Warning)
	ResourceWarning           = builtinException("ResourceWarning", Warning)
	RuntimeWarning            = builtinException("RuntimeWarning", Warning)
	SyntaxWarning             = builtinException("SyntaxWarning", Warning)
	UnicodeWarning            = builtinException("UnicodeWarning", Warning)
	UserWarning               = builtinException("UserWarning", Warning)
)

// builtinExceptions fills as the classes above are declared.
var builtinExceptions []*Type

func builtinException(name string, base *Type, more ...*Type) *Type {
	class := NewType(name, base, more...).WithDict()
	builtinExceptions = append(builtinExceptions, class)
	return class
}

// CoreBuiltins returns the names of the builtins module that this package gives meaning to.
func CoreBuiltins() Members {
	members := Members{
		"None": None, "NotImplemented": NotImplemented, "Ellipsis": Ellipsis, "True": True, "False": False,
		"IOError": OSError, "EnvironmentError": OSError,
	}
	classes := []*Type{ObjectType, TypeType, PropertyType, ClassMethodType, StaticMethodType}
	for _, class := range append(classes, builtinExceptions...) {
		members[class.Name] = class
	}
	return members
}
