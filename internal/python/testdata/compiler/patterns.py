from collections import OrderedDict, deque

from expect import raises


class Point:
    __match_args__ = ("x", "y")
    ORIGIN = "origin"

    def __init__(self, x, y):
        self.x, self.y = x, y


def classify(subject):
    match subject:
        case None | True:
            return "singleton"
        case -1 | 1 + 2j | Point.ORIGIN:
            return "value"
        case int(n) | float(n) if n > 100:
            return "big", n
        case [] | [[]]:
            return "empty"
        case [a, 0, b] | [b, 1, a]:
            return "either", a, b
        case (first, *middle, [*_, last] as whole):
            return first, middle, last, whole
        case {"kind": "point", "at": Point(0, y=y), **rest}:
            return y, rest
        case {}:
            return "mapping"
        case Point(x, y):
            return x + y
        case str() | bytes():
            return "text"
    return "nothing"


for subject, expected in [
    (True, "singleton"),
    (1, "nothing"),
    (1 + 2j, "value"),
    ("origin", "value"),
    (200.0, ("big", 200.0)),
    (((),), "empty"),
    ([7, 0, 8], ("either", 7, 8)),
    (deque([7, 1, 8]), ("either", 8, 7)),
    ((1, 2, 3, range(4)), (1, [2, 3], 3, range(4))),
    ([1, "ab"], "nothing"),
    ({"kind": "point", "at": Point(0, 5), "more": 1}, (5, {"more": 1})),
    (OrderedDict(kind="point", at=Point(1, 5)), "mapping"),
    (Point(1, 2), 3),
    ("ab", "text"),
]:
    assert classify(subject) == expected, subject

kept = "kept"
match [1, 2]:
    case [kept, 3]:
        raise AssertionError
assert kept == "kept"

with raises(TypeError, "Point() accepts 2 positional sub-patterns (3 given)"):
    match Point(1, 2):
        case Point(_, _, _):
            pass
