"""The layout of usage and help messages."""

from __future__ import annotations

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NARROWEST = 11

# How each count of values is shown, given the names of the first and the later ones.
_VALUE_FORMS = {
    None: "{0}",
    OPTIONAL: "[{0}]",
    ZERO_OR_MORE: "[{0} ...]",
    ONE_OR_MORE: "{0} [{1} ...]",
    REMAINDER: "...",
    PARSER: "{0} ...",
    SUPPRESS: "",
}


def _fill_lines(parts: list[str], width: int) -> list[str]:
    """Join parts into lines, never splitting one."""
    lines: list[str] = []
    for part in parts:
        if lines and len(lines[-1]) + 1 + len(part) <= width:
            lines[-1] += " " + part
        else:
            lines.append(part)
    return lines


class HelpFormatter:
    """Lays out help. The methods with an underscore are the ones that subclasses customarily override."""

    def __init__(
        self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None
    ) -> None:
        if width is None:
            from shutil import get_terminal_size

            width = get_terminal_size().columns - 2
        self._prog, self._indent, self._width = prog, indent_increment, width
        self._max_help_position = min(max_help_position, max(width - 20, 2 * indent_increment))

    def usage(self, text: str | None, actions: list[Action], groups: list[Any], prefix: str = "usage: ") -> str:
        if text is not None:
            return "" if text == SUPPRESS else prefix + text % {"prog": self._prog}
        options = self._usage_parts([action for action in actions if action.option_strings], groups)
        positionals = self._usage_parts([action for action in actions if not action.option_strings], groups)
        whole = prefix + " ".join([self._prog, *options, *positionals])
        if len(whole) <= self._width:
            return whole

        beside = len(prefix) + len(self._prog) <= 0.75 * self._width
        margin = len(prefix) + (len(self._prog) + 1 if beside else 0)
        lines = _fill_lines(options, self._width - margin) + _fill_lines(positionals, self._width - margin)
        if not beside and len(together := _fill_lines(options + positionals, self._width - margin)) == 1:
            lines = together
        next_line = "\n" + " " * margin
        return prefix + self._prog + (" " if beside else next_line) + next_line.join(lines)

    def _usage_parts(self, actions: list[Action], groups: list[Any]) -> list[str]:
        parts: list[str] = []
        remaining = [action for action in actions if action.help != SUPPRESS]
        while remaining:
            action = remaining[0]
            group = next((group for group in groups if action in group._group_actions), None)
            members = [other for other in remaining if other in group._group_actions] if group else [action]
            shown = [self._usage_of(member) for member in members]
            if group and (len(members) > 1 or not group.required):
                opening, closing = "()" if group.required else "[]"
                shown = [text[1:-1] if text.startswith("[") and text.endswith("]") else text for text in shown]
                shown = (opening + " |\n".join(shown) + closing).split("\n")
            elif action.option_strings and not action.required and not group:
                shown = [f"[{shown[0]}]"]
            parts += shown
            remaining = [other for other in remaining if other not in members]
        return parts

    def _usage_of(self, action: Action) -> str:
        if not action.option_strings:
            return self._format_args(action, self._get_default_metavar_for_positional(action))
        if action.nargs == 0:
            return action.format_usage()
        return f"{action.option_strings[0]} {self._format_args(action, self._get_default_metavar_for_optional(action))}"

    def _names(self, action: Action, default: str) -> tuple[str, ...]:
        if action.metavar is not None:
            return action.metavar if isinstance(action.metavar, tuple) else (action.metavar,)
        return (default if action.choices is None else "{" + ",".join(map(str, action.choices)) + "}",)

    def _format_args(self, action: Action, default_metavar: str) -> str:
        names = self._names(action, default_metavar)
        if isinstance(action.nargs, int):
            return " ".join(names * action.nargs if len(names) == 1 else names)
        if action.nargs == ZERO_OR_MORE and len(names) == 2:
            return f"[{names[0]} [{names[1]} ...]]"
        return _VALUE_FORMS[action.nargs].format(names[0], names[-1])

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            return " ".join(self._names(action, self._get_default_metavar_for_positional(action)))
        values = "" if action.nargs == 0 else self._format_args(action, self._get_default_metavar_for_optional(action))
        return f"{', '.join(action.option_strings)} {values}".rstrip()

    def paragraph(self, text: str | None, indent: str = "") -> str:
        if text is None or text == SUPPRESS:
            return ""
        if "%(prog)" in text:
            text = text % {"prog": self._prog}
        return self._fill_text(text, max(self._width - len(indent), _NARROWEST), indent)

    def sections(self, groups: list[Any]) -> list[str]:
        entries = [self._entries(group._group_actions, " " * self._indent) for group in groups]
        widest = max((len(heading) for section in entries for heading, _ in section), default=0)
        column = min(widest + 2, self._max_help_position)
        texts = []
        for group, section in zip(groups, entries):
            described = self.paragraph(group.description, " " * self._indent)
            listed = "\n".join(self._entry(heading, action, column) for heading, action in section)
            title = "" if group.title in (None, SUPPRESS) else f"{group.title}:\n"
            if described or listed:
                texts.append(title + "\n\n".join(filter(None, (described, listed))))
        return texts

    def _entries(self, actions: list[Action], indent: str) -> list[tuple[str, Action]]:
        entries = []
        for action in actions:
            if action.help != SUPPRESS:
                entries.append((indent + self._format_action_invocation(action), action))
                entries += self._entries(getattr(action, "commands", []), indent + " " * self._indent)
        return entries

    def _entry(self, heading: str, action: Action, column: int) -> str:
        if not (action.help or "").strip():
            return heading
        lines = self._split_lines(self._expand_help(action), max(self._width - column, _NARROWEST))
        next_line = "\n" + " " * column
        return (heading.ljust(column) if len(heading) + 2 <= column else heading + next_line) + next_line.join(lines)

    def _expand_help(self, action: Action) -> str:
        values = {name: getattr(value, "__name__", value) for name, value in vars(action).items()}
        if action.choices is not None:
            values["choices"] = ", ".join(map(str, action.choices))
        return self._get_help_string(action) % (values | {"prog": self._prog})

    def _split_lines(self, text: str, width: int) -> list[str]:
        from textwrap import wrap

        return wrap(" ".join(text.split()), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in HelpFormatter._split_lines(self, text, width - len(indent)))

    def _get_help_string(self, action: Action) -> str:
        return action.help or ""

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest


class RawDescriptionHelpFormatter(HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join(indent + line for line in text.splitlines(keepends=True))


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    def _get_help_string(self, action: Action) -> str:
        text = action.help or ""
        if "%(default)" in text or action.default is SUPPRESS or action.required:
            return text
        return text + " (default: %(default)s)"


class MetavarTypeHelpFormatter(HelpFormatter):
    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return str(action.type.__name__)

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
