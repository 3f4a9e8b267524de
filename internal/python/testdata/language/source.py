import functools
import inspect


@functools.cache
def cached(a,
           b):
    return a


class Outer:
    def method(self):
        pass


assert inspect.getsource(cached) == "@functools.cache\ndef cached(a,\n           b):\n    return a\n"
assert inspect.getsourcelines(Outer().method) == (["    def method(self):\n", "        pass\n"], 12)
assert inspect.getsource(Outer).startswith("class Outer:\n    def method")
