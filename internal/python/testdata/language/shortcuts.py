"""The machine joins loads, stores and jumps to the instruction between them, which no program may notice."""

from expect import raises

for use in [
    "a + b", "b + a", "a + 1", "a < b", "b < a", "a is b", "b is a", "not a", "a[0]", "b[a]", "a.real", "a.__neg__()",
    "b[a] = 1", "b.x = a", "a.x = b", "c = a", "c, d = a", "return a", "[a for _ in b]", "1 if a else 2",
    "1 if a is None else 2", "while a: break",
]:  # fmt: skip
    scope = {}
    exec(f"def f(a, b, unbind):\n    if unbind: del a\n    {use}", scope)
    with raises(UnboundLocalError, "'a'"):
        scope["f"](0, [1], True)


def lands_between_loads(flag, a, b, c):
    return (a if flag else b) - c, c - (a if flag else b), (flag and a) < c


assert lands_between_loads(True, 5, 7, 1) == (4, -4, False)
assert lands_between_loads(False, 5, 7, 1) == (6, -6, True)


def keeps_target_on_failure(x, y):
    try:
        x = x // y
    except ZeroDivisionError:
        pass
    return x


assert keeps_target_on_failure(7, 0) == 7 and keeps_target_on_failure(-7, 2) == -4


def arithmetic(x, y):
    return x << y, x >> y, x / y, x % y, x * y


assert arithmetic(3, 62) == (13835058055282163712, 0, 0.04838709677419355, 3, 186)
assert arithmetic(-1, 63) == (-9223372036854775808, -1, -0.015873015873015872, 62, -63)
assert arithmetic(5, 64) == (92233720368547758080, 0, 0.078125, 5, 320)
with raises(ValueError, "negative shift count"):
    arithmetic(0, -1)


def ordered(a, b):
    return a < b, a == b, a >= b


nan = float("nan")
assert ordered((1, "a"), (1, "b")) == (True, False, False)
assert ordered((1, 2.0), (1, 2)) == (False, True, True)
assert ordered((nan,), (nan,)) == (False, True, True)
assert ordered((1.0,), (nan,)) == (False, False, False)
assert ordered((1,), (1, None)) == (True, False, False)


class Slotted:
    __slots__ = ("value",)

    def get(self):
        return self.value


class Plain:
    def get(self):
        return "class"


def get(owner):
    return owner.get()


slotted, plain = Slotted(), Plain()
for slotted.value in range(3):
    assert get(slotted) == slotted.value and get(plain) == "class" and get(plain) == "class"
del slotted.value
with raises(AttributeError):
    get(slotted)
plain.get = lambda: "instance"
assert get(plain) == "instance"

seen = []
for turn in range(4):
    seen.append(abs(-1))
    if turn == 1:
        abs = str
    elif turn == 2:
        del abs
assert seen == [1, 1, "-1", 1]
