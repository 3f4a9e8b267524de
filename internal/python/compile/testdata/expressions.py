a, *b = x[1:, ...] = -1, (2.5, b"\xff"), [*p, q], {**m, "k": 1j}
n.count += f(a, key=b) + n.method(*b, k=1, **m)
ok = 0 <= a < 10 and not b or a is None
text = f"{a=} {b!s:>{width}} {{}}"
squares = {k: (last := k * k) for k in b if k}
lazy = (lambda: i for i in b)
