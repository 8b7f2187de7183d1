"""Times `relations extract` beside `tag`, and on sentences with ever more entities.

python benchmarks/relations.py DATA [--words 1000000]
"""

import tempfile
import time
from pathlib import Path

from common import TURKNER, count_words, last_lines, parser, run, write_lines

from turkner.doc import Doc, Entity
from turkner.relations.extractor import load_extractor


def list_of_places(count):
    """No spaces, so that it stays one sentence however long it is."""
    return Doc("Van," * count, [Entity(4 * n, 4 * n + 3, "LOCATION", "Van") for n in range(count)])


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--words", type=int, default=1_000_000)
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in ("news-2012", "encyclopedia"):
            lines = last_lines(options.data, name, options.words)
            path, words = write_lines(Path(folder, "text.txt"), lines), count_words(lines)
            for command in (["tag"], ["relations", "extract"]):
                used = run(*TURKNER, *command, path, "--format", "jsonl")
                print(
                    f"{name}, {words:,} words, {command[-1]}: "
                    f"{words / used.cpu_seconds:,.0f} words a CPU second, {used.megabytes:.0f} MB"
                )
    extractor = load_extractor()
    extractor(list_of_places(2))
    for count in (100, 1000, 4000):
        start = time.process_time()
        extractor(list_of_places(count))
        print(f"{count:,} entities in one sentence: {time.process_time() - start:.2f} CPU seconds")


if __name__ == "__main__":
    main()
