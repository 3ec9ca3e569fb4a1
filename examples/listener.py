"""A listener that guesses the narrowest programs which fit the examples.

Usage: reproduce replay ... --external 'mine=python3 listener.py LEXICON.csv'
"""

import csv
import json
import sys

with open(sys.argv[1], newline="", encoding="utf-8") as file:
    header, *rows = csv.reader(file)

programs: list[str] = header[1:]
true_of: dict[str, set[int]] = {row[0]: {w for w, cell in enumerate(row[1:]) if cell == "1"} for row in rows}
width: list[int] = [sum(w in fitting for fitting in true_of.values()) for w in range(len(programs))]


def top(examples: list[str], labels: list[bool]) -> list[str]:
    """Return the programs that are tied for first. Put your own model here."""
    fitting = set(range(len(programs)))
    for example, positive in zip(examples, labels):
        fitting = fitting & true_of[example] if positive else fitting - true_of[example]
    least = min((width[w] for w in fitting), default=0)
    return [programs[w] for w in sorted(fitting) if width[w] == least]


for line in sys.stdin:
    prompt = json.loads(line)
    labels = prompt.get("labels", [True] * len(prompt["examples"]))
    print(json.dumps({"top": top(prompt["examples"], labels)}), flush=True)
