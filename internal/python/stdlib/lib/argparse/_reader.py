"""One pass over a command line."""

from __future__ import annotations

import sys

from ._actions import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    name_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ANY = sys.maxsize

# The fewest and the most values that each kind of nargs takes.
LIMITS = {
    None: (1, 1),
    OPTIONAL: (0, 1),
    ZERO_OR_MORE: (0, _ANY),
    ONE_OR_MORE: (1, _ANY),
    REMAINDER: (0, _ANY),
    PARSER: (1, _ANY),
    SUPPRESS: (0, 0),
}


def _limits(action: Action) -> tuple[int, int]:
    return LIMITS.get(action.nargs) or (action.nargs, action.nargs)


def is_negative_number(word: str) -> bool:
    return word.startswith("-") and word[1:].replace(".", "", 1).isdigit() and not word.endswith(".")


class Reader:
    """Takes words from the front of a command line, and hands them to the parser's actions."""

    def __init__(self, parser: Any, words: list[str], namespace: Any, intermixed: bool) -> None:
        self.parser, self.words, self.namespace, self.intermixed = parser, words, namespace, intermixed
        self.options: dict[str, Action] = parser._option_string_actions
        self.positionals: list[Action] = [action for action in parser._actions if not action.option_strings]
        self.separator = words.index("--") if "--" in words else len(words)
        self.is_option = [i < self.separator and self._looks_optional(word) for i, word in enumerate(words)]
        self.position = 0
        self.postponed: list[int] = []
        self.extras: list[str] = []
        self.seen: list[Action] = []
        self.given: list[Action] = []  # those of seen that did not fall back on their default

    def read(self) -> list[str]:
        """Fill in the namespace, and return the words that nothing took."""
        while self.position < len(self.words):
            if self.is_option[self.position]:
                self._read_option()
            else:
                self._read_positionals()
        self.extras += [self.words[i] for i in self._share(self.postponed)]
        self._finish()
        return self.extras

    def _candidates(self, word: str) -> list[tuple[str, str | None]]:
        """Return each option that a word may mean, with the value attached to it."""
        if word in self.options:
            return [(word, None)]
        name, equals, value = word.partition("=")
        attached = value if equals else None
        if name in self.options:
            return [(name, attached)]
        found: list[tuple[str, str | None]] = []
        for option in self.options:
            if option == word[:2] and word[1] not in self.parser.prefix_chars:
                found.append((option, word[2:]))
            elif self.parser.allow_abbrev and option.startswith(name):
                found.append((option, attached))
        return found

    def _looks_optional(self, word: str) -> bool:
        if len(word) < 2 or word[0] not in self.parser.prefix_chars:
            return word in self.options
        if self._candidates(word):
            return True
        return " " not in word and (not is_negative_number(word) or any(map(is_negative_number, self.options)))

    def _run(self) -> list[int]:
        """Return the places of the words from here to the next option."""
        end = self.position
        while end < len(self.words) and not self.is_option[end]:
            end += 1
        return [i for i in range(self.position, end) if i != self.separator]

    def _read_option(self) -> None:
        word = self.words[self.position]
        self.position += 1
        candidates = self._candidates(word)
        if len({id(self.options[option]) for option, _ in candidates}) > 1:
            choices = ", ".join(option for option, _ in candidates)
            raise ArgumentError(None, f"ambiguous option: {word} could match {choices}")
        if not candidates:
            self.extras.append(word)
            return

        option, attached = candidates[0]
        while attached is not None and _limits(action := self.options[option])[1] == 0:
            if len(option) != 2 or word.startswith(option + "="):
                raise ArgumentError(action, f"ignored explicit argument {attached!r}")
            self._perform(action, [], option)
            if option[0] + attached[0] not in self.options:
                self.extras.append(option[0] + attached)
                return
            option, attached = option[0] + attached[0], attached[1:].removeprefix("=") or None
        action = self.options[option]
        self._perform(action, self._option_values(action, attached), option)

    def _option_values(self, action: Action, attached: str | None) -> list[str]:
        fewest, most = _limits(action)
        if attached is not None:
            values = [attached]
        else:
            available = len([i for i in self._run() if i < self.separator])
            count = len(self.words) if action.nargs == REMAINDER else min(available, most)
            values = self.words[self.position : self.position + count]
            self.position += len(values)
        if len(values) < fewest:
            amount = "at least one" if most > fewest else "one" if action.nargs is None else str(fewest)
            raise ArgumentError(action, f"expected {amount} argument{'s' if fewest > 1 else ''}")
        return values

    def _read_positionals(self) -> None:
        run = self._run()
        self.position = max([self.position, *run]) + 1
        if self.intermixed:
            self.postponed += run
        else:
            self.extras += [self.words[i] for i in self._share(run)]

    def _share(self, run: list[int]) -> list[int]:
        """Give words to as many positionals as can have their fewest, the first taking most. Return the others."""
        counts: list[int] = []
        for action in self.positionals:
            if sum(counts) + _limits(action)[0] > len(run):
                break
            counts.append(_limits(action)[0])
        for i, action in enumerate(self.positionals[: len(counts)]):
            counts[i] = min(_limits(action)[1], counts[i] + len(run) - sum(counts))

        for i, count in enumerate(counts):
            action = self.positionals[0]
            values, start = [self.words[place] for place in run[:count]], run[0] if run else self.position
            run = run[count:]
            if action.nargs in (PARSER, REMAINDER):
                values, run, self.position = self.words[start:], [], len(self.words)
            elif not any(counts[i:]) and self.position < len(self.words):
                break  # its values may yet come, after the next option
            self._perform(self.positionals.pop(0), values, None)
        return run

    def _perform(self, action: Action, words: list[str], option: str | None) -> None:
        self.seen.append(action)
        values = self._values(action, words)
        if words or option:
            self._check_exclusive(action)
            self.given.append(action)
            if action.deprecated:
                what = f"option '{option}'" if option else f"argument '{action.dest}'"
                print(f"{self.parser.prog}: warning: {what} is deprecated", file=sys.stderr)
        if values is not SUPPRESS:
            action(self.parser, self.namespace, values, option)

    def _check_exclusive(self, action: Action) -> None:
        for group in self.parser._mutually_exclusive_groups:
            for other in group._group_actions if action in group._group_actions else ():
                if other is not action and other in self.given:
                    raise ArgumentError(action, f"not allowed with argument {name_of(other)}")

    def _values(self, action: Action, words: list[str]) -> Any:
        if not words and action.nargs == OPTIONAL:
            value = action.const if action.option_strings else action.default
            return self._convert(action, value) if isinstance(value, str) and value is not SUPPRESS else value
        if not words and action.nargs == ZERO_OR_MORE and not action.option_strings and action.default is not None:
            return action.default
        values = [self._convert(action, word) for word in words]
        for value in values[:1] if action.nargs == PARSER else values:
            choices = list(action.choices) if isinstance(action.choices, str) else action.choices
            if choices is not None and value not in choices:
                listed = ", ".join(repr(str(choice)) for choice in choices)
                raise ArgumentError(action, f"invalid choice: {str(value)!r} (choose from {listed})")
        return values[0] if action.nargs in (None, OPTIONAL) else values

    def _convert(self, action: Action, word: str) -> Any:
        convert = self.parser._registries["type"].get(action.type, action.type)
        try:
            return convert(word)
        except ArgumentTypeError as error:
            raise ArgumentError(action, str(error)) from None
        except (TypeError, ValueError):
            name = getattr(action.type, "__name__", repr(action.type))
            raise ArgumentError(action, f"invalid {name} value: {word!r}") from None

    def _finish(self) -> None:
        absent = [action for action in self.parser._actions if action not in self.seen]
        if missing := [str(name_of(action)) for action in absent if action.required]:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for action in absent:
            value = getattr(self.namespace, action.dest, None)
            if isinstance(value, str) and value is action.default:
                setattr(self.namespace, action.dest, self._convert(action, value))
        for group in self.parser._mutually_exclusive_groups:
            if group.required and not any(action in self.given for action in group._group_actions):
                names = " ".join(str(name_of(action)) for action in group._group_actions if action.help != SUPPRESS)
                raise ArgumentError(None, f"one of the arguments {names} is required")
