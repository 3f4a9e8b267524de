from expect import raises

order = []


def note(value):
    order.append(value)
    return value


assert not note(1) < note(2) < note(0) < note(9)
assert {note(3): note(4), **note({}), note(5): note(6)} == {3: 4, 5: 6}
note([0])[note(0)] += note(7)
assert order == [1, 2, 0, 3, 4, {}, 5, 6, [7], 0, 7]

a, *b, (c, d) = e = *"ab", *range(2), "cd"
assert (a, b, c, d, len(e)) == ("a", ["b", 0, 1], "c", "d", 5)
assert (0 or [] or "x", 1 and 0 and 2, -2**2, 2**-1, -9223372036854775808) == ("x", 0, -4, 0.5, -(2**63))
assert [repr(n) for n in (0.0, -0.0, 0, False, 0j)] == ["0.0", "-0.0", "0", "False", "0j"]

width, name = 6, "é"
assert f"{name!a:>{width + 1}}|{width = }|{width=:02}|{{{name}}}" == " '\\xe9'|width = 6|width=06|{é}"
assert f"{f"{"nested"!r}"} {'\n'.join("ab")} {width != 6} {(lambda: 1)()}" == "'nested' a\nb False 1"
assert f"""{
    width  # a comment
}\N{BULLET}""" rf"\{width}" == "6•\\6"


def arguments(*args, **keywords):
    return args, keywords


assert arguments(1, *[2], k=3, *[4], **{"m": 5}, n=6) == ((1, 2, 4), {"k": 3, "m": 5, "n": 6})
with raises(TypeError, "multiple values for keyword argument 'k'"):
    arguments(k=1, **{"k": 2})
with raises(SyntaxError, "'(' was never closed") as caught:
    compile("é = (1,\n", "file.py", "exec")
assert (caught.error.filename, caught.error.lineno, caught.error.offset) == ("file.py", 1, 5)
