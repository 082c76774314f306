"""Holds the JSON Schema and the reader against each other. Usage: schema_check.py PROGRAM"""

import copy
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

RANDOM_SEEDS = 60
EVERY_KEY = Path("tests/spec/scenario/every-key.yaml")
Place = tuple[str | int, ...]


def places(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, (dict, list)):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(child, (*place, key))


def replaced(document: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    result = copy.copy(document)
    result[place[0]] = replaced(document[place[0]], place[1:], value)
    return result


def spoilt(document: Any) -> Iterator[tuple[str, str]]:
    """The document with one thing wrong, for every value in it."""
    for place, value in places(document):
        wrong: list[Any] = [[[[]]]]
        if isinstance(value, dict):
            wrong.append({**value, "surplus": 1})
        elif isinstance(value, bool):
            wrong.append("perhaps")
        elif isinstance(value, int):
            wrong += [1.5, "5ms"] if place[-1] != "thread" else []
            wrong.append(-1)
        elif isinstance(value, str) and value[:1].isdigit():
            wrong += [5, "5 hours"]
        for each in wrong:
            yield f"{place} as {each!r:.40}", json.dumps(replaced(document, place, each))


class Judges:
    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = program, folder
        schema = json.loads(self.output("schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        self.validator = jsonschema.Draft7Validator(schema)

    def output(self, *arguments: str) -> str:
        return subprocess.check_output([self.program, *arguments], encoding="utf-8")

    def schema_accepts(self, text: str) -> bool:
        return bool(self.validator.is_valid(yaml.safe_load(text)))

    def reader_accepts(self, text: str) -> bool:
        command = [self.program, "generate", "-", "--trace-only", "-o", str(self.folder)]
        run = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        if run.returncode not in (0, 2):
            raise RuntimeError(f"exit {run.returncode}: {run.stderr.decode()}")
        return run.returncode == 0

    def disagreements(self, cases: list[tuple[str, str]], is_right: bool) -> int:
        count = 0
        for name, text in cases:
            verdicts = self.schema_accepts(text), self.reader_accepts(text)
            if verdicts != (is_right, is_right):
                print(f"{name}: the schema accepts it: {verdicts[0]}; the reader: {verdicts[1]}")
                count += 1
        return count


def main(program: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        judges = Judges(program, Path(folder))
        files = [EVERY_KEY, *sorted(Path("spec/scenarios").glob("*.yaml"))]
        right = [(str(path), path.read_text(encoding="utf-8")) for path in files]
        for seed in range(RANDOM_SEEDS):
            right.append((f"seed {seed}", judges.output("random", "--seed", str(seed))))
        document = yaml.safe_load(right[0][1])
        right.append(("every key, as JSON", json.dumps(document)))
        wrong = list(spoilt(document))
        count = judges.disagreements(right, True) + judges.disagreements(wrong, False)
    print(f"{len(right)} right and {len(wrong)} wrong scenarios, {count} disagreements")
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
