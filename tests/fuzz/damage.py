"""Real samples with a few things wrong, which get further into a reader than noise does."""

import re
from copy import deepcopy

from hypothesis import note
from hypothesis import strategies as st

NUMBERS = ["0", "-1", "1.5", "1e999", "nan", str(2**31), str(2**63), "9" * 30, "9" * 5000]
# Some pass isdigit() but not int(), and some change their length with their case.
CHARACTERS = [*"\0\r\n\t\x1b\x7f\x85\xa0\xb2\xdf\u0130\u0663\u200b\u2028\u202e\u2460\ufdfa\ufeff"]
CHARACTERS += ["\ud800", "\udcff", "\U0001f9a3", *" \"'\\<>()[]{}%&#@:;,.=+-*/?_"]
JUNK = [*NUMBERS, *CHARACTERS, "", "{0}", "%s", "{{ x }}", "../", "<script>"]
VALUES = [None, True, False, 0, 1, -1, 7, 1.5, 2**31, 2**63, 10**400, [], {}, [[]], [None], *JUNK]
MOMENTS = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"]
MOMENTS += ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"]
VALUES += MOMENTS

_PIECE = re.compile(r"\w+|\W")
_MOST_ADDED = 200_000


@st.composite
def damaged(draw, samples, words=()):
    """One of the texts, with pieces dropped, repeated, or exchanged for junk or those words."""
    pieces = _PIECE.findall(draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 3))):
        # Hypothesis favours small integers, and the end of a text matters as much as its start.
        chance = draw(st.randoms(use_true_random=True))
        start = chance.randint(0, len(pieces))
        stop = start + chance.choice([0, 0, 1, 1, 1, 2, 3, 8])
        span = "".join(pieces[start:stop])
        times = min(chance.choice([2, 12, 300, 50_000]), _MOST_ADDED // (len(span) + 1))
        borrowed = _PIECE.findall(chance.choice(samples)) or [""]
        word = chance.choice(words or borrowed)
        others = ["", span * times, span.swapcase(), chance.choice(JUNK), chance.choice(borrowed)]
        others += [word, word, word * min(times, _MOST_ADDED // (len(word) + 1))]
        pieces[start:stop] = [chance.choice(others)]
    note(f"Damaged: {''.join(pieces)[:5000]!r}")
    return "".join(pieces)


def damage_value(value, chance, others=()):
    """A copy of a JSON value with one thing inside it dropped, doubled or exchanged."""
    value = deepcopy(value)
    holder, key = chance.choice(list(_places(value)))
    alike = [each for each in others if type(each) is type(holder[key])]
    match chance.randrange(8):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, holder[key])
        case 2 | 3 | 4 if alike:
            holder[key] = chance.choice(alike)
        case _:
            holder[key] = chance.choice(VALUES)
    return value


def values_in(value):
    return [holder[key] for holder, key in _places(value)]


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
