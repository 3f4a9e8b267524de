from expect import raises


def ordered(fail):
    steps = []
    for _ in range(2):
        try:
            try:
                if fail:
                    raise KeyError("k")
                continue
            except KeyError as error:
                steps.append(str(error))
                return steps
            finally:
                steps.append("inner")
        finally:
            steps.append("outer")
    return steps


assert ordered(True) == ["'k'", "inner", "outer"]
assert ordered(False) == ["inner", "outer"] * 2

with raises(ValueError) as caught:
    try:
        print(1 / 0)
    except ZeroDivisionError:
        int("x")
assert isinstance(caught.error.__context__, ZeroDivisionError) and caught.error.__cause__ is None

with raises(ValueError) as caught:
    raise ValueError from KeyError
assert isinstance(caught.error.__cause__, KeyError) and caught.error.__suppress_context__


def again():
    raise


with raises(RuntimeError, "No active exception"):
    again()
with raises(IndexError):
    try:
        [].pop()
    except IndexError:
        try:
            {}[0]
        except KeyError:
            pass
        again()
with raises(TypeError, "must derive from BaseException"):
    raise int


def deep():
    raise OSError(2, "No such file or directory", "a.txt")


try:
    deep()
except FileNotFoundError as error:
    assert str(error) == "[Errno 2] No such file or directory: 'a.txt'" and error.errno == 2
    assert error.__traceback__.tb_next.tb_frame.f_code.co_name == "deep"
    assert error.__traceback__.tb_next.tb_lineno == deep.__code__.co_firstlineno + 1


class Detailed(ValueError, KeyError):
    def __init__(self, code):
        super().__init__(f"code {code}", code)
        self.code = code


assert repr(Detailed(4)) == "Detailed('code 4', 4)" and Detailed(4).code == 4
assert StopIteration(3).value == 3 and SystemExit().code is None

seen = []
with raises(ExceptionGroup, "many (1 sub-exception)") as caught:
    try:
        raise ExceptionGroup("many", [KeyError(1), ExceptionGroup("inner", [OSError(), KeyError(2)])])
    except* KeyError as keys:
        seen.append(len(keys.exceptions))
assert seen == [2] and isinstance(caught.error.exceptions[0].exceptions[0], OSError)

with raises(TypeError, "does not support the context manager protocol"), 1:
    pass
