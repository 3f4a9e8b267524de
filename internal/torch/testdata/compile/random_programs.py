"""Random programs behave alike compiled and eager. PROGRAMS and FIRST_SEED in the environment widen the search."""

import math
import os
import random
from contextlib import contextmanager

import torch
from support import only_magneto

TENSORS = ["a", "b", "c", "box.t", "G"]
NUMBERS = ["n", "m", "box.k", "table['k']"]

EXPRESSIONS = {
    "T": "{t} + {T}|{t} * {N}|{t} - {t}|-{t}|{t}.clone()|{t}|{t}[:]|{t}.flip(0)|{t}.clamp(-9, 9)|helper({T}, {N})"
    "|({T} if {C} else {t})|{t} * 0 + {t}.sum()|torch.ones(len({t})) * {N}|items[{N} % len(items)]|table.get('t', {t})"
    "|box.twice|box({t})|{t}.index_select(0, index).sum() + {t}|torch.rand_like({t}).round()|next(stream)"
    "|sum(v for v in ({t}, {t}))|[v + 1 for v in items][-1]|max([{t}, {t}], key=lambda v: v.sum().item())"
    "|{t} * {t}.clamp(-1, 1)|({t}[:, None] - {t}).sum(0).clamp(-9, 9)|torch.cat([{t}[1:], {t}[:1]])",
    "N": "{n}|{n} + 1|{n} % 3|{n} // 2|{n} - {n}|2|-1|len(items)|len(table)|{t}.size(0)|int({t}.sum().clamp(-5, 5))"
    "|bump()|min({n}, 3)|abs({n}) % 5|len(seen)|int(rate * 4)|({n}, 1)[0]",
    "C": "{N} > {N}|{n} == 1|{t}.sum() > 0|{t} is {t}|'t' in table|{n} in seen|not log|rate * 2 < 1"
    "|torch.is_grad_enabled()|hasattr(box, 'extra')|items is box.items",
}
STATEMENTS = (
    "{t} = {T}|{t} = {T}|{t} = {T}|{n} = ({N}) % 7|{n} += 1|{t}.add_({N})|{t}[0] = {N}|{t}[1:].mul_(rate)"
    "|{t}.copy_(({T}).clone())|items.append({T})|items[0] = {T}|items.reverse()|table['t'] = {T}|table.pop('t', None)"
    "|table[{N}] = 0|seen.add({N})|seen.discard({N})|log.append({N})|log.append({T})|box.extra = [{T}, items]"
    "|del box.extra|box.items.append({t})|a, b = b, a|torch._dynamo.graph_break()|raise KeyError({N})"
    "|return {T}, {N}|log.append(list(table))|log.append(f'{{{n}}}')|rate = rate / 2 + {n}"
    "|assert {t}.sum() > -4|log.append({t}[{t} > 0] * 2)|rate = {t}[0].item() % 2|{t} = {t}.detach()"
    "|log.append(torch.ones({N} % 4 + {n} % 2))|{t}.unsqueeze_(0).squeeze_(0)|box.later = lambda k={N}: k + m"
    "|log.append(box.later())|n, *_ = {N}, {T}|table.update(k={N}, t={T})|stream = endless({T})"
)
BLOCKS = [
    ["if {C}:"],
    ["if {C}:", "else:"],
    ["for m in range({N} % 4):"],
    ["for c in items[:3]:"],
    ["for n, b in enumerate(pairs({T})):"],
    ["for key in list(table)[:2]:"],
    ["for key, item in dict(table, z={N}).items():"],
    ["for m, c in zip(sorted(seen), reversed(items[:2])):"],
    ["for n in {{{N} % 5, 3}}:"],
    ["try:", "except (KeyError, IndexError, AttributeError, AssertionError):"],
    ["try:", "finally:"],
    ["with torch.no_grad():"],
    ["with noted(log):"],
]
HEADER = """
def program(a, b, n, rate, index, items, table, seen, box, log, stream):
    global G
    c, m = a, 1
    def bump():
        nonlocal m
        m += 1
        return m
"""


class Writer(dict):
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.depth = 0

    def __missing__(self, kind):
        if kind.islower() or (self.depth > 2 and kind != "C"):
            return self.random.choice(TENSORS if kind in "tT" else NUMBERS)
        self.depth += 1
        text = self.fill(EXPRESSIONS[kind])
        self.depth -= 1
        return f"({text})"

    def fill(self, choices):
        return self.random.choice(choices.split("|")).format_map(self)

    def block(self, level):
        for _ in range(self.random.randint(1, 6 - level)):
            if level < 4 and self.random.random() < 0.3:
                for opening in self.random.choice(BLOCKS):
                    yield "    " * level + self.fill(opening)
                    yield from self.block(level + 1)
            else:
                yield "    " * level + self.fill(STATEMENTS)

    def program(self):
        return HEADER + "\n".join(self.block(1)) + "\n    return a, b, c, n, m, rate\n"


class Box:
    def __init__(self, t, items):
        self.t, self.k, self.items = t, 0, items

    @property
    def twice(self):
        return self.t * 2

    def __call__(self, t):
        self.k = (self.k + 1) % 5
        return t + self.k


def helper(t, n):
    return t - n if t[0] > 0 else t + n


def pairs(t):
    yield t + 1
    yield t * t.sum().sign().item()


def endless(t):
    while True:
        t = -t
        yield t


@contextmanager
def noted(log):
    log.append("in")
    try:
        yield
    finally:
        log.append("out")


def freeze(value):
    kind = type(value)
    if kind is torch.Tensor:
        return [value.dtype, value.stride(), value.requires_grad, value.tolist()]
    if kind is dict:
        return freeze(list(value.items()))
    return [freeze(item) for item in value] if kind in (list, tuple) else [kind, value]


def alike(a, b):
    if a == b:
        return True
    if type(a) is type(b) is float:
        return math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-5) or (math.isnan(a) and math.isnan(b))
    return type(a) is type(b) is list and len(a) == len(b) and all(map(alike, a, b))


def differentiate(values, weight):
    """The gradient of all the tensors, or None where autograd refuses, which it may do less often when compiled."""
    terms = [t.sum() for t in values if torch.is_tensor(t) and t.requires_grad]
    try:
        return freeze(torch.autograd.grad(sum(terms), weight)) if terms else None
    except RuntimeError:
        return None


def observe(source, seed, wrap):
    """Call the program several times, on state that changes between calls, and list all that can be seen."""
    scope = {name: globals()[name] for name in ("torch", "helper", "pairs", "endless", "noted")}
    exec(source, scope)
    function, chance, seen = wrap(scope["program"]), random.Random(seed), []
    torch.manual_seed(seed)

    def tensor():
        return torch.tensor([float(chance.randint(-3, 3)) for _ in range(size + 1)])

    for call in range(6):
        if call == 0 or chance.random() < 0.5:
            size = chance.randint(2, 4)
            scope["G"], items, table = tensor()[1:], [tensor()[1:]], {"k": 1}
            box, stream = Box(tensor()[1:], chance.choice([items, []])), endless(tensor()[1:])
        base, log, members = tensor(), [], {chance.randint(0, 2)}
        weight = tensor().requires_grad_(seed % 3 == 0)
        base = base + weight
        a = base[:size]
        b = chance.choice([a, base[1:], tensor()[1:], tensor()[1:], box.t])
        index = torch.tensor([chance.choice([0, 1, 1, 9])])
        numbers = chance.randint(0, 3), chance.choice([0.25, 0.5])
        try:
            result = function(a, b, *numbers, index, items, table, members, box, log, stream)
        except Exception as error:
            result = (type(error).__name__,)
        state = [*result, a, b, *items, *log, box.t, scope["G"]]
        places = {id(t): i for i, t in enumerate(state)}
        identities = [places[id(t)] for t in state if type(t) is torch.Tensor]
        gradient = differentiate(state, weight)
        base.detach().add_(1)
        attributes = {name: item() if callable(item) else item for name, item in vars(box).items()}
        seen.append((freeze([state, identities, table, sorted(members), attributes, torch.rand(1)]), gradient))
    return seen


only_magneto()
torch._dynamo.config.recompile_limit = 1000
first = int(os.environ.get("FIRST_SEED", "0"))
for seed in range(first, first + int(os.environ.get("PROGRAMS", "150"))):
    source = Writer(seed).program()
    torch.compiler.reset()
    for eager, fast in zip(observe(source, seed, lambda f: f), observe(source, seed, torch.compile), strict=True):
        agreed = alike(eager[0], fast[0]) and (eager[1] is None or alike(eager[1], fast[1]))
        assert agreed, f"seed {seed}:{source}\neager:    {eager}\ncompiled: {fast}"
