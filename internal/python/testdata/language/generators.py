from expect import raises

log = []


def echo():
    try:
        while (got := (yield len(log))) != "stop":
            log.append(got)
    except KeyError:
        return "caught"
    finally:
        log.append("closed")
    return "stopped"


def outer():
    while True:
        yield (yield from echo())


g = outer()
with raises(TypeError, "just-started"):
    g.send(1)
assert (next(g), g.send("a"), g.send("stop")) == (0, 1, "stopped")
assert (next(g), g.throw(KeyError)) == (2, "caught")
next(g)
g.close()
assert log == ["a", "closed", "closed", "closed"] and next(g, "end") == "end"


def returns():
    yield from [1, 2]
    return 3


g = returns()
assert list(zip(range(2), g)) == [(0, 1), (1, 2)]
with raises(StopIteration) as caught:
    next(g)
assert caught.error.value == 3


def leaks():
    yield next(iter(()))


def selfish():
    yield next(running)


running = selfish()
with raises(RuntimeError, "generator raised StopIteration"):
    list(leaks())
with raises(ValueError, "generator already executing"):
    next(running)


def handles():
    try:
        raise KeyError
    except KeyError:
        yield
        raise


g = handles()
next(g)
with raises(ValueError) as caught:
    raise ValueError
assert caught.error.__context__ is None
with raises(KeyError):
    next(g)


class Pause:
    def __await__(self):
        return (yield "paused")


class Resource:
    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, *details):
        log.append("released")


async def numbers():
    try:
        for n in range(5):
            await Pause()
            yield n
    finally:
        log.append("finished")


async def main():
    async with Resource() as given:
        source = numbers()
        async for n in source:
            if n == 1:
                break
        await source.aclose()
        return given, [n async for n in numbers()]


log.clear()
task, pauses = main(), 0
with raises(StopIteration) as caught:
    while task.send("resumed" if pauses else None) == "paused":
        pauses += 1
assert caught.error.value == ("resumed", [0, 1, 2, 3, 4]) and pauses == 8
assert log == ["finished", "finished", "released"]
