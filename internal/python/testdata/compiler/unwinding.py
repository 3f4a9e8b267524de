import sys

from expect import raises

log = []


class Manager:
    def __init__(self, name, suppress=False):
        self.name, self.suppress = name, suppress

    def __enter__(self):
        return self.name

    def __exit__(self, kind, error, traceback):
        log.append((self.name, kind))
        return self.suppress


def through_everything():
    for _ in "ab":
        with Manager("outer"), Manager("inner") as name:
            try:
                raise KeyError
            except KeyError as error:
                for _ in "cd":
                    return name, type(error)
            finally:
                log.append(sys.exception())


assert through_everything() == ("inner", KeyError)
assert log == [None, ("inner", None), ("outer", None)]


def overridden():
    for n in range(3):
        try:
            if n == 0:
                return "lost"
            raise ValueError
        finally:
            if n < 2:
                continue
            break
    try:
        return "also lost"
    finally:
        return n, sys.exception()


assert overridden() == (2, None)

log.clear()
with Manager("outer", suppress=True), Manager("inner") as (a, b):
    log.append("not reached")
assert log == [("inner", ValueError), ("outer", ValueError)]

with raises(TypeError) as caught:
    try:
        raise KeyError
    except KeyError as gone:
        raise TypeError
assert "gone" not in globals() and isinstance(caught.error.__context__, KeyError) and sys.exception() is None


def shared_out():
    try:
        raise ExceptionGroup("all", [KeyError(1), ExceptionGroup("inner", [OSError(2), TypeError(3)]), ValueError(4)])
    except* KeyError as group:
        log.append(repr(group))
    except* OSError:
        raise
    except* TypeError:
        raise RuntimeError(5)


log.clear()
with raises(ExceptionGroup) as caught:
    shared_out()
assert log == ["ExceptionGroup('all', [KeyError(1)])"]
new, rest = caught.error.exceptions
assert repr(new) == "RuntimeError(5)"
assert repr(rest) == "ExceptionGroup('all', [ExceptionGroup('inner', [OSError(2)]), ValueError(4)])"

try:
    raise KeyError(6)
except* LookupError as group:
    assert group.exceptions[0].args == (6,)

with raises(KeyError):
    try:
        raise KeyError
    except* OSError:
        pass
