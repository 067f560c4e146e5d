"""Seeded damage to YAML text."""

import random
import re

_SPLINTERS = [
    *("", "~", "[]", "{}", "[[]]", "{a: b}", "[a, {b: c}]", "*a", "&a", "!!int", "<<", "? ", "- "),
    *("true", "-1", "1e999", "9" * 5000, "$", "$name", "$$", ".", "..", "*", "(", "a.(b", "'"),
    *("\n", "\n  ", "\t", "#", ":", "|", "\n---\n", '"\\0"', '"\\ud800"', "é", "\x00", "''"),
]


def damaged(text, seed, count):
    """Copies of the text, each with up to three words or signs replaced."""
    choose = random.Random(seed)
    tokens = re.findall(r"[\w$.-]+|\s+|.", text)
    words = [index for index, token in enumerate(tokens) if token[-1].isalnum()]
    for _ in range(count):
        copy = list(tokens)
        for _ in range(choose.randint(1, 3)):
            # Most damage to a sign ends as a syntax error, which tests little.
            at = choose.choice(words if choose.random() < 0.85 else range(len(tokens)))
            copy[at] = choose.choice([choose.choice(_SPLINTERS), tokens[choose.choice(words)]])
        yield "".join(copy)
