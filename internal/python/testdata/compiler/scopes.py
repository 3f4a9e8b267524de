from expect import raises

x = "global"


def shadowing():
    x = "local"
    pairs = [(x, y) for x in range(2) for y in [x for x in range(x + 1)]]
    return x, pairs, sorted(locals())


assert shadowing() == ("local", [(0, 0), (1, 0), (1, 1)], ["pairs", "x"])
assert [x for x in x][0] == "g" and x == "global"

# Each run of a comprehension has cells of its own.
runs = [[lambda: i for i in range(n)] for n in (2, 3)]
assert [[f() for f in run] for run in runs] == [[1, 1], [2, 2, 2]]


def enclosing():
    x = "enclosing"

    class A:
        before = x
        y = "class"
        seen = [x for _ in y[:1]]

        def method(self):
            return x

    class B:
        x = "class"
        hidden = [x for _ in "a"]

    return A.before, A.seen, A().method(), B.hidden


assert enclosing() == ("enclosing", ["enclosing"], "enclosing", ["enclosing"])


def walrus():
    total = 0
    sums = [total := total + n for n in range(4)]
    assert any((found := n) > 1 for n in sums)
    return total, found


assert walrus() == (6, 3)
assert [last := n for n in "ab"] and last == "b"
assert eval("[a + b for b in 'x']", {}, {"a": "y"}) == ["yx"]


def counter():
    count = 0

    def step():
        nonlocal count
        global stepped
        stepped = count = count + 1

    step(), step()
    result = count
    del count
    with raises(NameError, "count"):
        step()
    return result


assert counter() == stepped == 2


class Base:
    def name(self):
        return "base"


class _Child(Base):
    """First line.

    Indented
        further.
    """

    __secret: int = 1

    def name(self, __suffix="!"):
        return [super().name() + __suffix for _ in "a"], __class__, self.__secret


assert _Child().name() == (["base!"], _Child, 1)
assert _Child.__annotations__ == {"_Child__secret": int}
assert _Child.__doc__ == "First line.\n\nIndented\n    further.\n"
assert (lambda: lambda: 0)().__qualname__ == "<lambda>.<locals>.<lambda>"


class Box[T: int, *Ts, **P]:
    Alias = str
    type Lazy = (Alias, Later)

    def get[U = Alias](self, a: Alias = 1, *, b: U = 2) -> T:
        return T, U, a, b


Later = float
T, Ts, P = Box.__type_params__
(U,) = Box.get.__type_params__
assert Box().get() == (T, U, 1, 2) and Box.get.__qualname__ == "Box.get"
assert (T.__bound__, U.__default__, Box.Lazy.__value__) == (int, str, (str, float))
assert Box.get.__annotations__ == {"a": str, "b": U, "return": T}

space = {}
exec("from __future__ import annotations\nn: list[ Missing ]\ndef f(*a: A|B) -> 'C': ...", space)
assert space["__annotations__"] == {"n": "list[Missing]"}
assert space["f"].__annotations__ == {"a": "A | B", "return": "'C'"}
