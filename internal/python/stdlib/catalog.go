package stdlib

import (
	"slices"
	"strings"
)

// builtIn are the modules that CPython finds before it looks at the path. So is typing_extensions here, because the
// installed one leans on the internals of CPython's typing.
var builtIn = []string{
	"abc", "atexit", "codecs", "errno", "gc", "genericpath", "io", "itertools", "ntpath", "os", "posix", "posixpath",
	"stat", "sys", "time", "typing_extensions",
}

// IsBuiltIn reports whether no file on the path can take the place of this standard module.
func IsBuiltIn(name string) bool {
	return strings.HasPrefix(name, "_") || slices.Contains(builtIn, name)
}

// UnavailableSource is the file, among the Sources, that every unavailable module is made from.
const UnavailableSource = "_absent.py"

// unavailable are the standard modules that packages import in passing, but that do not work here.
var unavailable = []string{
	"asyncio", "bdb", "cProfile", "cmd", "code", "ctypes", "dbm", "dis", "doctest", "email", "faulthandler",
	"filecmp", "fileinput", "ftplib", "gettext", "html.parser", "http", "ipaddress", "lzma", "marshal", "mimetypes",
	"mmap", "modulefinder", "multiprocessing", "optparse", "pdb", "pickletools", "profile", "pstats", "pydoc",
	"select", "selectors", "shelve", "site", "smtplib", "socket", "socketserver", "sqlite3", "ssl", "sysconfig",
	"tokenize", "tomllib", "tracemalloc", "urllib.request", "wave", "webbrowser", "xml", "zipimport", "zoneinfo",
}

// IsUnavailable reports whether a standard module can be imported, but raises an error when it is used.
func IsUnavailable(name string) bool {
	return slices.ContainsFunc(unavailable, func(root string) bool {
		return name == root || strings.HasPrefix(name, root+".")
	})
}

// Unavailable lists those modules, without their submodules.
func Unavailable() []string { return slices.Clone(unavailable) }
