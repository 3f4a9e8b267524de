"""What a parser does with each argument that it recognises."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."

# The attribute through which a subparser hands back what it did not recognise.
UNRECOGNIZED = "_unrecognized_args"


class ArgumentError(Exception):
    __module__ = "argparse"

    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name = argument and name_of(argument)
        self.message = message

    def __str__(self) -> str:
        return f"argument {self.argument_name}: {self.message}" if self.argument_name else self.message


class ArgumentTypeError(Exception):
    __module__ = "argparse"


def name_of(action: Action) -> str | None:
    """Return what messages call an argument."""
    if action.option_strings:
        return "/".join(action.option_strings)
    for name in (action.metavar, action.dest):
        if name not in (None, SUPPRESS):
            return ", ".join(name) if isinstance(name, tuple) else name
    return "{" + ",".join(map(str, action.choices)) + "}" if action.choices else None


class Namespace:
    """Holds parsed arguments as attributes."""

    __module__ = "argparse"

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in vars(self).items() if name.isidentifier()]
        if odd := {name: value for name, value in vars(self).items() if not name.isidentifier()}:
            shown.append(f"**{odd!r}")
        return f"{type(self).__name__}({', '.join(shown)})"

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, name: str) -> bool:
        return name in vars(self)


class Action:
    """One argument of a parser. Calling it stores what the command line gave."""

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs = option_strings, dest, nargs
        self.const, self.default, self.type, self.choices = const, default, type, choices
        self.required, self.help, self.metavar, self.deprecated = required, help, metavar, deprecated

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class _StoreAction(Action):
    def _updated(self, old: Any, values: Any) -> Any:
        return values

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self._updated(getattr(namespace, self.dest, None), values))


class _AppendAction(_StoreAction):
    def _updated(self, old: Any, values: Any) -> Any:
        return [*(old or ()), values]


class _ExtendAction(_StoreAction):
    def _updated(self, old: Any, values: Any) -> Any:
        return [*(old or ()), *values]


class _StoreConstAction(_StoreAction):
    """An option without a value."""

    presets: dict[str, Any] = {}

    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        for name in ("nargs", "type", "choices"):
            if name in options:
                raise TypeError(f"{type(self).__name__}.__init__() got an unexpected keyword argument {name!r}")
        super().__init__(option_strings, dest, nargs=0, **self.presets | options)

    def _updated(self, old: Any, values: Any) -> Any:
        return self.const


class _StoreTrueAction(_StoreConstAction):
    presets = {"const": True, "default": False}


class _StoreFalseAction(_StoreConstAction):
    presets = {"const": False, "default": True}


class _AppendConstAction(_StoreConstAction):
    def _updated(self, old: Any, values: Any) -> Any:
        return [*(old or ()), self.const]


class _CountAction(_StoreConstAction):
    def _updated(self, old: Any, values: Any) -> Any:
        return (old or 0) + 1


class _HelpAction(_StoreConstAction):
    presets = {"default": SUPPRESS}

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(_StoreConstAction):
    presets = {"default": SUPPRESS, "help": "show program's version number and exit"}

    def __init__(self, option_strings: list[str], dest: str, version: str = "", **options: Any) -> None:
        super().__init__(option_strings, dest, **options)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        print(parser._get_formatter().paragraph(self.version))
        parser.exit()


class BooleanOptionalAction(Action):
    """The pair of options --name and --no-name."""

    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        both = []
        for option in option_strings:
            both += [option, f"--no-{option[2:]}"] if option.startswith("--") else [option]
        super().__init__(both, dest, nargs=0, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, not (option_string or "").startswith("--no-"))

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class _SubParsersAction(Action):
    """A command name, after which another parser takes over."""

    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, prog: str, parser_class: Any, dest: str = SUPPRESS, **options: Any) -> None:
        super().__init__([], dest, nargs=PARSER, choices={}, **options)
        self._prog_prefix, self._parser_class = prog, parser_class
        self.commands: list[Action] = []  # their lines in the help

    def add_parser(self, name: str, *, aliases: Any = (), deprecated: bool = False, **options: Any) -> Any:
        for spelling in (name, *aliases):
            if spelling in self.choices:
                raise ArgumentError(self, f"conflicting subparser: {spelling}")
        if "help" in options:
            shown = f"{name} ({', '.join(aliases)})" if aliases else name
            self.commands.append(Action([], name, help=options.pop("help"), metavar=shown))
        parser = self._parser_class(**{"prog": f"{self._prog_prefix} {name}"} | options)
        self.choices |= dict.fromkeys((name, *aliases), parser)
        return parser

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, values[0])
        parsed, rest = self.choices[values[0]].parse_known_args(values[1:])
        for name, value in vars(parsed).items():
            setattr(namespace, name, value)
        if rest:
            vars(namespace).setdefault(UNRECOGNIZED, []).extend(rest)


ACTIONS: dict[Any, Any] = {
    None: _StoreAction,
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "extend": _ExtendAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
}


class FileType:
    """An argument type that opens the file named, where "-" is a standard stream."""

    def __init__(
        self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None
    ) -> None:
        self._mode, self._options = mode, (bufsize, encoding, errors)

    def __call__(self, name: str) -> Any:
        if name == "-":
            stream = sys.stdin if "r" in self._mode else sys.stdout
            return stream.buffer if "b" in self._mode else stream
        try:
            return open(name, self._mode, *self._options)
        except OSError as error:
            raise ArgumentTypeError(f"can't open '{name}': {error}") from error
