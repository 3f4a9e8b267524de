"""Parsers, and the groups that arguments are declared in."""

from __future__ import annotations

import os
import sys

from ._actions import ACTIONS, SUPPRESS, UNRECOGNIZED, Action, ArgumentError, Namespace, _SubParsersAction
from ._help import HelpFormatter
from ._reader import LIMITS, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class _ArgumentGroup:
    """A section of the help. What is added to it is added to its parser."""

    def __init__(self, parser: ArgumentParser, title: str | None = None, description: str | None = None) -> None:
        self._parser, self.title, self.description = parser, title, description
        self._group_actions: list[Action] = []

    def add_argument(self, *names: str, **options: Any) -> Action:
        return self._add_action(self._parser._make_action(names, options))

    def _add_action(self, action: Action) -> Action:
        self._parser._enlist(action)
        self._group_actions.append(action)
        return action

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> _ArgumentGroup:
        self._parser._action_groups.append(group := _ArgumentGroup(self._parser, title, description))
        return group

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _ArgumentGroup:
        self._parser._mutually_exclusive_groups.append(group := _MutuallyExclusiveGroup(self, required))
        return group

    def set_defaults(self, **defaults: Any) -> None:
        self._parser._defaults |= defaults
        for action in self._parser._actions:
            action.default = defaults.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        declared = (action.default for action in self._parser._actions if action.dest == dest)
        return next((default for default in declared if default is not None), self._parser._defaults.get(dest))


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: _ArgumentGroup, required: bool) -> None:
        super().__init__(container._parser)
        self._container, self.required = container, required

    def _add_action(self, action: Action) -> Action:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action


class ArgumentParser(_ArgumentGroup):
    """Turns a command line into a Namespace."""

    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Any = (),
        formatter_class: Any = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: str | None = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        super().__init__(self, description=description)
        self.prog = prog or os.path.basename(sys.argv[0])
        self.usage, self.epilog, self.formatter_class = usage, epilog, formatter_class
        self.prefix_chars, self.fromfile_prefix_chars = prefix_chars, fromfile_prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self.add_help, self.allow_abbrev, self.exit_on_error = add_help, allow_abbrev, exit_on_error

        self._actions: list[Action] = []
        self._option_string_actions: dict[str, Action] = {}
        self._defaults: dict[str, Any] = {}
        self._registries: dict[str, dict[Any, Any]] = {"action": dict(ACTIONS), "type": {None: lambda word: word}}
        self._action_groups: list[_ArgumentGroup] = []
        self._mutually_exclusive_groups: list[_MutuallyExclusiveGroup] = []
        self._positionals = self.add_argument_group("positional arguments")
        self._optionals = self.add_argument_group("options")

        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            names = f"{dash}h", f"{dash}{dash}help"
            self.add_argument(*names, action="help", default=SUPPRESS, help="show this help message and exit")
        for parent in parents:
            self._inherit(parent)

    def _inherit(self, parent: ArgumentParser) -> None:
        for group in parent._action_groups:
            same = [own for own in self._action_groups if own.title == group.title]
            home = same[0] if same else self.add_argument_group(group.title, group.description)
            for action in group._group_actions:
                home._add_action(action)
        self._mutually_exclusive_groups += parent._mutually_exclusive_groups
        self._defaults |= parent._defaults

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        self._registries.setdefault(registry_name, {})[value] = object

    def _make_action(self, names: tuple[str, ...], options: dict[str, Any]) -> Action:
        if not names or len(names) == 1 and names[0][0] not in self.prefix_chars:
            self._describe_positional(names, options)
        else:
            self._describe_option(names, options)
        if options["dest"] in self._defaults or self.argument_default is not None:
            options.setdefault("default", self._defaults.get(options["dest"], self.argument_default))

        kind = options.pop("action", None)
        make = self._registries["action"].get(kind, kind)
        if not callable(make):
            raise ValueError(f'unknown action "{kind}"')
        action: Action = make(**options)
        if not callable(self._registries["type"].get(action.type, action.type)):
            raise ValueError(f"{action.type!r} is not callable")
        if action.nargs not in LIMITS and not isinstance(action.nargs, int):
            raise ValueError("invalid nargs value")
        if action.nargs == 0 and kind in (None, "store", "append", "extend"):
            raise ValueError(f"nargs for {kind or 'store'} actions must be != 0")
        return action

    def _describe_positional(self, names: tuple[str, ...], options: dict[str, Any]) -> None:
        if names and "dest" in options:
            raise ValueError("dest supplied twice for positional argument")
        if not names and "dest" not in options:
            raise TypeError("add_argument() needs a name or option strings")
        if "required" in options:
            raise TypeError("'required' is an invalid argument for positionals")
        if names:
            options["dest"] = names[0]
        options.update(option_strings=[], required=LIMITS.get(options.get("nargs"), (1, 1))[0] > 0)

    def _describe_option(self, names: tuple[str, ...], options: dict[str, Any]) -> None:
        for name in names:
            if name[0] not in self.prefix_chars:
                raise ValueError(f"invalid option string {name!r}: must start with a character {self.prefix_chars!r}")
        if options.get("dest") is None:
            long = [name for name in names if len(name) > 1 and name[1] in self.prefix_chars]
            options["dest"] = (long or names)[0].lstrip(self.prefix_chars).replace("-", "_")
        options["option_strings"] = list(names)

    def _add_action(self, action: Action) -> Action:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def _enlist(self, action: Action) -> None:
        taken = [option for option in action.option_strings if option in self._option_string_actions]
        if taken and self.conflict_handler != "resolve":
            raise ArgumentError(action, f"conflicting option string{'s' if taken[1:] else ''}: {', '.join(taken)}")
        for option in taken:
            old = self._option_string_actions[option]
            old.option_strings.remove(option)
            for actions in (self._actions, *(group._group_actions for group in self._action_groups)):
                if not old.option_strings and old in actions:
                    actions.remove(old)
        self._actions.append(action)
        self._option_string_actions |= dict.fromkeys(action.option_strings, action)

    def add_subparsers(self, *, title: str | None = None, description: str | None = None, **options: Any) -> Any:
        if any(isinstance(action, _SubParsersAction) for action in self._actions):
            raise ArgumentError(None, "cannot have multiple subparser arguments")
        group = self._positionals
        if title or description:
            group = self.add_argument_group(title or "subcommands", description)
        if options.get("prog") is None:
            before = [action for action in self._actions if not action.option_strings]
            options["prog"] = " ".join([self.prog, *map(HelpFormatter(self.prog, width=80)._usage_of, before)])
        options.setdefault("parser_class", type(self))
        return group._add_action(_SubParsersAction(**options))

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        return self._refuse_extras(*self.parse_known_args(args, namespace))

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        return self._parse(args, namespace, intermixed=False)

    def parse_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        return self._refuse_extras(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_intermixed_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        return self._parse(args, namespace, intermixed=True)

    def _refuse_extras(self, namespace: Any, extras: list[str]) -> Any:
        if extras:
            self._fail(ArgumentError(None, f"unrecognized arguments: {' '.join(extras)}"))
        return namespace

    def _fail(self, error: ArgumentError) -> NoReturn:
        if not self.exit_on_error:
            raise error
        self.error(str(error))

    def _parse(self, args: Any, namespace: Any, *, intermixed: bool) -> tuple[Any, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        for dest, default in (*((action.dest, action.default) for action in self._actions), *self._defaults.items()):
            if dest != SUPPRESS and default is not SUPPRESS and not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        try:
            words = self._expand_files(sys.argv[1:] if args is None else args)
            extras = Reader(self, words, namespace, intermixed).read()
        except ArgumentError as error:
            self._fail(error)
        return namespace, extras + vars(namespace).pop(UNRECOGNIZED, [])

    def _expand_files(self, words: Any) -> list[str]:
        expanded = []
        for word in words:
            if not word or word[0] not in (self.fromfile_prefix_chars or ""):
                expanded.append(word)
                continue
            try:
                with open(word[1:], encoding="utf-8-sig") as file:
                    lines = file.read().splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error)) from error
            expanded += self._expand_files([part for line in lines for part in self.convert_arg_line_to_args(line)])
        return expanded

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        return [arg_line]

    def _get_formatter(self) -> Any:
        return self.formatter_class(prog=self.prog)

    def format_usage(self) -> str:
        usage: str = self._get_formatter().usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return usage and usage.strip("\n") + "\n"

    def format_help(self) -> str:
        formatter = self._get_formatter()
        parts = [
            self.format_usage(),
            formatter.paragraph(self.description),
            *formatter.sections(self._action_groups),
            formatter.paragraph(self.epilog),
        ]
        return "\n\n".join(part.strip("\n") for part in parts if part) + "\n"

    def print_usage(self, file: Any = None) -> None:
        print(self.format_usage(), end="", file=file)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        print(message or "", end="", file=sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
