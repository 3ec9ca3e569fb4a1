"""A listener that guesses the narrowest programs which fit the examples.

Usage: reproduce replay ... --external 'mine=python3 listener.py LEXICON.csv'
"""

import csv
import json
import sys
from collections import Counter

true_of: dict[str, set[str]] = {}  # for each example, its programs
width: Counter[str] = Counter()  # for each program, how many examples a speaker has for it
with open(sys.argv[1], newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        example, is_alternative = row.pop("example"), row.pop("is_alternative", "1")
        true_of[example] = {program for program, cell in row.items() if cell == "1"}
        if is_alternative == "1":
            width.update(true_of[example])
programs = set(row)


def top(examples: list[str], labels: list[bool]) -> list[str]:
    """Return the programs that are tied for first. Put your own model here."""
    fitting = programs
    for example, positive in zip(examples, labels):
        fitting = fitting & true_of[example] if positive else fitting - true_of[example]
    least = min((width[program] for program in fitting), default=0)
    return [program for program in fitting if width[program] == least]


for line in sys.stdin:
    prompt = json.loads(line)
    labels = prompt.get("labels", [True] * len(prompt["examples"]))
    print(json.dumps({"top": top(prompt["examples"], labels)}), flush=True)
