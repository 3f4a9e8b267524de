"""A symbolic number behaves as a plain one wherever it goes."""

import collections
import copy
import functools
import itertools
import json
import math
import operator
import re
import struct

import torch
from support import compiled, only_magneto, plain

USES = """
type(n); isinstance(n, int); n is None; n is n; bool(n); not n; -n; +n; ~n; abs(n); n ** 2; 2 ** n; n / 2; n // -2
n % -3; 7 // n; divmod(n, 2); n << 2; n & 1; n + True; n + 0.5; n * 1j; n + 2**70; n == 3; n == 3.0; n == 'a'
n < 2**70; 1 < n < 4; int(n); float(n); complex(n); str(n); repr(n); hash(n); round(n); round(n, 1); bin(n)
chr(n + 70); pow(n, 2, 5); n.real; n.bit_length(); n.is_integer(); n.__add__(1); (1).__add__(n)
f'{n:5} {n!r} {1:{n + 9}}'; '%d %s %.1f' % (n, n, n); '{}'.format(n); [1, 2, 3, 4, 5][n]; (1, 2, 3)[:n]; 'abcdef'[n]
'abcdef'[::n]; 'ab' * n; n * [0]; bytes(n); list(range(n)); n in range(4); {n: 1}; {n, 3}; {3: 'a'}.get(n)
{(n, 1): 0}; n in (2, 3); [2, 3, 4].index(n); [n] == [3]; (n, 1) < (3, 2); sorted([3, n, 1]); min(n, 3); max([n, 3])
sum([n, n]); sum([1], n); all([n]); list(enumerate('ab', n)); slice(n).indices(9); 'a b c'.split(' ', n); math.sqrt(n)
math.floor(n); math.ceil(n); math.prod([n, 2]); math.gcd(n, 6); math.isnan(n); math.log(n, 2); operator.index(n)
list(itertools.islice(itertools.count(n), 2)); list(itertools.repeat(0, n)); functools.reduce(operator.mul, (n, n))
functools.partial(pow, n)(2); collections.deque([n], n); collections.Counter([n, 3]); copy.deepcopy([n])
json.dumps([n]); struct.pack('d', n); re.sub('a', 'b', 'aaaa', count=n); ValueError(n).args; eval('k + 1', {'k': n})
matches(n); x * n; n / x; x ** n; x[n]; x[:n]; x[::n]; x == n; x.clamp(max=n); x.roll(n); x.repeat(n); x.topk(n)[0]
x.new_full((2,), n); torch.arange(n); torch.zeros(n, 2); torch.eye(n); torch.tensor(n); torch.tensor([n, 1])
torch.linspace(0, n, 3); x.split(n); torch.Size([n, 2]); torch.Size([n, 2]).numel(); x[:n].shape; len(x[:n])
list(x[:n]); x.masked_fill(x > 2, n); x[:n].mean(); torch.nn.functional.pad(x, (n, 1)); torch.ones(5, 5).tril(n)
x.unfold(0, n, 1); x.chunk(n); torch.where(x > 2, x, n); x[[n, 0]]; math.log(n); math.log2(n); math.isqrt(n)
math.exp(n * 300); math.frexp(n); int(n * 1e9); x[: int(n * 0.6)] + 1; torch.ones(math.ceil(n / 2), 2).sum(0)
"""


def matches(n):
    match n:
        case int(3) | float(0.5):
            return "listed"
        case int(other):
            return other


def outcome(function, n):
    try:
        return plain(function(torch.arange(6.0), n))
    except Exception as error:
        return type(error)


only_magneto()
modules = collections, copy, functools, itertools, json, math, operator, re, struct
scope = {"torch": torch, "matches": matches} | {module.__name__: module for module in modules}
for use in re.split(r"; |\n", USES.strip()):
    function = eval(f"lambda x, n: {use}", scope)
    for numbers in ([1, 2, 3, 4, 0, -1, 3], [1.5, 2.0, 3.0, 0.5, -0.0, math.inf]):
        fast = compiled(function)
        for n in numbers:
            assert outcome(fast, n) == outcome(function, n), (use, n, outcome(fast, n), outcome(function, n))
