from expect import raises


def every(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


assert every(1, d=4) == (1, 2, 3, (), 4, 5, {})
assert every(1, 2, 3, 4, 5, d=6, a=7) == (1, 2, 3, (4, 5), 6, 5, {"a": 7})
assert every(*[1, 2], *(3,), **{"d": 0}, **{"z": 1}) == (1, 2, 3, (), 0, 5, {"z": 1})


def three(x, y, z=0):
    """Doc."""
    return x + y + z


for call, message in [
    (lambda: three(), "missing 2 required positional arguments: 'x' and 'y'"),
    (lambda: three(1, 2, 3, 4), "takes from 2 to 3 positional arguments but 4 were given"),
    (lambda: three(1, 2, x=1), "got multiple values for argument 'x'"),
    (lambda: three(1, 2, w=1), "got an unexpected keyword argument 'w'"),
    (lambda: every(1), "missing 1 required keyword-only argument: 'd'"),
    (lambda: three(*1), "argument after * must be an iterable, not int"),
    (lambda: three(**1), "argument after ** must be a mapping, not int"),
    (lambda: three(x=1, **{"x": 2}), "got multiple values for keyword argument 'x'"),
    (lambda: None(), "'NoneType' object is not callable"),
]:
    with raises(TypeError, message):
        call()

assert (three.__name__, three.__doc__, three.__defaults__) == ("three", "Doc.", (0,))
three.__defaults__ = (10, 20)
three.tag = 1
assert three(1) == 31 and three.__dict__ == {"tag": 1}
assert three.__code__.co_varnames == ("x", "y", "z")


def annotated(x: int, *rest: str) -> list: ...


assert annotated.__annotations__ == {"x": int, "rest": str, "return": list}


def counter():
    count = 0

    def bump(by=1):
        nonlocal count
        count += by
        return count

    return bump


first, second = counter(), counter()
assert (first(), first(5), second()) == (1, 6, 1)
assert first.__closure__[0].cell_contents == 6
assert [f() for f in [lambda i=i: i for i in range(3)]] == [0, 1, 2]


def unbound():
    if False:
        late = 1
    return late


with raises(UnboundLocalError, "'late'"):
    unbound()


def forever(n):
    return forever(n + 1)


def through_native(n):
    return sorted([n], key=through_native)


class Mirror:
    def __getattr__(self, name):
        return getattr(self, name + "x")


for runaway in (lambda: forever(0), lambda: through_native(0), lambda: Mirror().x):
    with raises(RecursionError):
        runaway()


def shadowed():
    return len("ab")


assert shadowed() == 2
globals()["len"] = lambda _: -1
assert shadowed() == -1
del globals()["len"]
assert shadowed() == 2

scope = {"base": 2}
exec("def grow(n): return base * n\nout = grow(4)", scope)
assert scope["out"] == 8 and eval(" base + k", scope, {"k": 1}) == 3
with raises(SyntaxError) as caught:
    compile("x = (1,\n", "broken.py", "exec")
assert (caught.error.filename, caught.error.lineno) == ("broken.py", 1)

head, *middle, tail = "abcd"
assert (head, middle, tail) == ("a", ["b", "c"], "d")
with raises(ValueError, "too many values to unpack (expected 2)"):
    head, tail = iter(int, 1)
assert f"{'é'!a:>8}|{3.14159:.{2}f}|{head=}" == "  '\\xe9'|3.14|head='a'"
assert 2**63 - 1 + 1 == 9223372036854775808 and -7 // 2 == -4 and -7 % 3 == 2
assert {1: "a", 1.0: "b", True: "c"} == {1: "c"} and hash(0.5) == 2**60
assert list(set([8, 1, 16, 3])) == [8, 1, 3, 16] and hash((1, 2)) == -3550055125485641917
