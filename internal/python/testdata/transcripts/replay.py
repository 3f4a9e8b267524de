"""Replay a transcript: Python statements, each followed by its value or error after "#>".

The expected lines are CPython 3.13's. Record them with: python3.13 replay.py --update FILE
"""

import sys


def statements(lines):
    found = []
    for line in lines:
        if line.startswith("#> "):
            found[-1][1] = line[3:] if found[-1][1] is None else found[-1][1] + "\n" + line[3:]
        elif line.startswith((" ", "except")) or (found and found[-1][0].split("\n")[-1].startswith("@")):
            found[-1][0] += "\n" + line
        else:
            found.append([line, None])
    return found


def outcome(source, scope):
    try:
        code = compile(source, "<transcript>", "eval")
    except SyntaxError:
        code = compile(source, "<transcript>", "exec")
    try:
        value = eval(code, scope)
        return None if value is None else repr(value)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def main(path, update):
    with open(path, encoding="utf-8") as file:
        steps = statements(file.read().splitlines())
    scope = {"__name__": "__main__"}
    results = [(source, expected, outcome(source, scope)) for source, expected in steps]
    if update:
        with open(path, "w", encoding="utf-8") as file:
            for source, _, got in results:
                print(source, *([] if got is None else got.split("\n")), sep="\n#> ", file=file)
        return
    wrong = [f"{source}\n   got: {got}\n  want: {expected}" for source, expected, got in results if got != expected]
    assert not wrong, "\n" + "\n".join(wrong)


main(sys.argv[-1], "--update" in sys.argv)
