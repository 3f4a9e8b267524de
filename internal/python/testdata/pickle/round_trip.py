import collections
import dataclasses
import enum
import io
import pathlib
import pickle

from expect import raises


class Colour(enum.Enum):
    RED = 1


@dataclasses.dataclass
class Point:
    x: int

    def method(self):
        return self.x


class Slotted:
    __slots__ = ("a",)

    def __eq__(self, other):
        return self.a == other.a


class Items(list):
    pass


Pair = collections.namedtuple("Pair", "a b")
slotted = Slotted()
slotted.a = 1
values = [
    None, True, 0, 255, 65536, -1, 2**31, -(2**63), 10**40, 1.5, float("inf"), 2j, "", "naïve €\n", "\ud800", "x" * 300,
    b"", bytes(range(256)), bytearray(b"ab"), (), (1,), (1, 2, 3, 4), list(range(5000)), {n: n for n in range(1500)},
    {1, 2}, frozenset("a"), range(1, 5), slice(1, None), ..., type(None), int, len, Point, pickle.loads,
    collections.OrderedDict(b=1, a=2), collections.defaultdict(list, a=[1]), collections.Counter("aab"),
    collections.deque([1], 3), Pair(1, 2), Colour.RED, Point(1), slotted, Items([1]), pathlib.PurePosixPath("a/b"),
]
for protocol in range(2, 6):
    for value in values:
        copy = pickle.loads(pickle.dumps(value, protocol))
        assert copy == value and type(copy) is type(value), (protocol, value)
assert pickle.loads(pickle.dumps(Point(3).method))() == 3
assert pickle.loads(pickle.dumps(KeyError("a"))).args == ("a",)

# Identity and cycles.
shared = []
cycle = (shared, shared)
shared.append(cycle)
copy = pickle.loads(pickle.dumps(cycle))
assert copy[0] is copy[1] and copy[0][0] is copy

# What other Pythons wrote.
assert pickle.loads(b"(dp0\nVa\np1\n(lp2\nI1\naF2.5\naI01\nas.") == {"a": [1, 2.5, True]}
assert pickle.loads(b"\x80\x02U\x01\xe9q\x00.", encoding="latin1") == "é"
assert pickle.loads(b"\x80\x04\x95\x07\x00\x00\x00\x00\x00\x00\x00\x8f\x94(K\x01\x90.") == {1}

stream = io.BytesIO()
pickle.dump(1, stream)
pickle.dump("two", stream)
stream.seek(0)
assert (pickle.load(stream), pickle.load(stream)) == (1, "two")
with raises(EOFError):
    pickle.load(stream)


class Outside(pickle.Pickler):
    def persistent_id(self, obj):
        return "secret" if obj is slotted else None


class Inside(pickle.Unpickler):
    def persistent_load(self, pid):
        return pid.upper()

    def find_class(self, module, name):
        return f"{module}:{name}"


stream = io.BytesIO()
Outside(stream).dump([slotted, int])
assert Inside(io.BytesIO(stream.getvalue())).load() == ["SECRET", "builtins:int"]

upper, add, from_keys, count = pickle.loads(pickle.dumps([str.upper, int.__add__, dict.fromkeys, [1, 1].count]))
assert upper is str.upper and add(1, 2) == 3 and from_keys("a") == {"a": None} and count(1) == 2

for damaged in stream.getvalue(), pickle.dumps("text")[:-4], b"\xff":
    with raises(pickle.UnpicklingError):
        pickle.loads(damaged)
with raises(pickle.PicklingError):
    pickle.dumps(lambda: 0)
with raises(TypeError):
    pickle.dumps(n for n in ())
deep = []
for _ in range(100_000):
    deep = [deep]
with raises(RecursionError):
    pickle.dumps(deep)
