from expect import raises


class Root:
    def __init__(self):
        self.path = ["root"]

    @classmethod
    def make(cls):
        return cls()

    @staticmethod
    def twice(x):
        return 2 * x


class Left(Root):
    def __init__(self):
        super().__init__()
        self.path.append("left")


class Right(Root):
    def __init__(self):
        super().__init__()
        self.path.append("right")

    @classmethod
    def make(cls):
        return super().make()


class Both(Left, Right):
    pass


assert Both.make().path == ["root", "right", "left"] and Both().twice(2) == 4
assert [c.__name__ for c in Both.__mro__] == ["Both", "Left", "Right", "Root", "object"]
assert Root.__subclasses__() == [Left, Right]
with raises(TypeError, "consistent method resolution"):
    type("Bad", (Root, Left), {})
with raises(TypeError, "lay-out conflict"):
    type("Bad", (list, dict), {})


def read(thing):
    return thing.colour


thing = Both()
with raises(AttributeError, "'Both' object has no attribute 'colour'"):
    read(thing)
Root.colour = "class"
assert read(thing) == "class"
thing.colour = "own"
assert read(thing) == "own"
Left.colour = property(lambda self: "property")
assert read(thing) == "property"
with raises(AttributeError, "no setter"):
    thing.colour = 1
del Left.colour, thing.colour
assert read(thing) == "class"


class Fallback:
    @property
    def broken(self):
        return self.__dict__["x"].missing

    def __getattr__(self, name):
        if name == "never":
            raise AttributeError(name)
        return lambda: name

    def __setattr__(self, name, value):
        object.__setattr__(self, name, value + 1)

    def __getitem__(self, index):
        return [10, 20][index]

    def __call__(self, *args, **kwargs):
        return args, kwargs


fallback = Fallback()
fallback.x = 1
assert (fallback.x, fallback.other(), fallback.broken()) == (2, "other", "broken")
assert not hasattr(fallback, "never")
assert list(fallback) == [10, 20] and 20 in fallback and fallback(1, k=2) == ((1,), {"k": 2})


class Slotted:
    __slots__ = ("__hidden", "x")

    def __init__(self):
        self.__hidden = 1


slotted = Slotted()
with raises(AttributeError):
    print(slotted.x)
with raises(AttributeError):
    slotted.y = 1
slotted.x = 3
assert (slotted.x, slotted._Slotted__hidden, hasattr(slotted, "__dict__")) == (3, 1, False)

events = []


class Meta(type):
    @classmethod
    def __prepare__(cls, name, bases, **options):
        return {"given": options}

    def __call__(cls, *args):
        events.append("call")
        return super().__call__(*args)

    def __len__(cls):
        return 7

    def __instancecheck__(cls, instance):
        return instance == 5


class Named:
    def __set_name__(self, owner, name):
        events.append(name)

    def __get__(self, instance, owner):
        return instance is None, owner.__name__


class Plugin(metaclass=Meta):
    field = Named()

    def __init_subclass__(cls, level=0):
        events.append(level)

    def __class_getitem__(cls, item):
        return item


class Child(Plugin, level=3):
    pass


assert Child().field == (False, "Child") and Child.field == (True, "Child")
assert events == ["field", 3, "call"] and Child.given == {"level": 3}
assert len(Child) == 7 and isinstance(5, Child) and Child[int] is int and type(Child) is Meta


class Registry(dict):
    def __missing__(self, key):
        return key * 2

    def __setitem__(self, key, value):
        super().__setitem__(key, -value)


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


class Count(int):
    def __radd__(self, other):
        return "reflected first"


registry = Registry(a=1)
registry["b"] = 2
registry.note = "kept"
assert registry == {"a": 1, "b": -2} and registry["z"] == "zz" and {**registry} == dict(registry)
assert Point(1, 2) == (1, 2) and hash(Point(1, 2)) == hash((1, 2)) and type(Point(1, 2)) is Point
assert 1 + Count(2) == "reflected first" and Count(2) * 3 == 6 and [0, 1, 2][Count(2)] == 2


class Equal:
    def __eq__(self, other):
        return True


assert not Equal() != 1
with raises(TypeError, "unhashable type: 'Equal'"):
    hash(Equal())
with raises(TypeError, "Equal() takes no arguments"):
    Equal(1)
with raises(TypeError, "immutable type 'int'"):
    int.extra = 1
with raises(TypeError, "unsupported operand type(s) for +: 'int' and 'Equal'"):
    print(1 + Equal())
thing.__class__ = Right
assert type(thing) is Right and thing.make == Right.make
