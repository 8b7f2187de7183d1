"""The speed targets beside spaCy, and the time of each feature through each of its interfaces.

    python benchmarks/speed.py DATA
    python benchmarks/speed.py DATA targets & python benchmarks/speed.py DATA features; wait
    python benchmarks/speed.py DATA extract convert --scale 0.1

`targets` and `features` are the whole run, in two halves that can have a core each. `extras` needs
both cores: two jobs, a long list of names, a zeyrek tagger, and the commands that parse. A part
can also be named alone. Times are processor time, user and system; only two jobs go by the clock.
"""

import tempfile
from pathlib import Path

import features
import targets
from common import parser
from threadpoolctl import threadpool_limits

GROUPS = {
    "targets": list(targets.TARGETS),
    "features": list(features.FEATURES),
    "extras": [*targets.EXTRAS, *features.EXTRAS],
}


def main():
    arguments = parser(__doc__)
    listed = "; ".join(f"{group}: {', '.join(parts)}" for group, parts in GROUPS.items())
    arguments.add_argument("parts", nargs="*", metavar="PART", help=listed)
    arguments.add_argument(
        "--scale", type=float, default=1, help="of every input's size; 0.02 only tries the script"
    )
    options = arguments.parse_intermixed_args()
    asked = options.parts or ["targets", "features"]
    parts = [part for name in asked for part in GROUPS.get(name, [name])]
    if unknown := set(parts).difference(*GROUPS.values()):
        arguments.error(f"there is no part {min(unknown)!r}; see --help")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for module, known in (
            (targets, targets.TARGETS | targets.EXTRAS),
            (features, features.FEATURES | features.EXTRAS),
        ):
            if chosen := {part: known[part] for part in parts if part in known}:
                print(module.report(chosen, options.data, Path(folder), options.scale), flush=True)


if __name__ == "__main__":
    main()
