"""The `turkner` command."""

import os
import signal
import sys

import click

from turkner import __version__
from turkner.cli.groups import LazyGroup
from turkner.cli.wildcards import expanded
from turkner.errors import TurknerError
from turkner.files import is_closed_pipe
from turkner.formats.terminal import one_line

SECTIONS = {
    "Read text": {
        "tag": "Find people, places, organizations, dates and amounts.",
        "redact": "Write a copy without personal data.",
        "restore": "Put the personal data back, with the key.",
        "normalize": "Turn tweet spelling into standard Turkish.",
        "relations": "Extract, train and discover relations between entities.",
        "search": "Find what files and PDFs say about one entity.",
        "parse": "Write dependency trees as CoNLL-U.",
        "serve": "Run the web page and the HTTP service.",
    },
    "Make your own model": {
        "suggest": "Pick the lines most worth labelling.",
        "convert": "Convert a corpus between formats.",
        "check": "Report on a corpus: labels, bad spans, conflicts.",
        "train": "Train a model, or adapt one to your text.",
    },
    "Know your model": {
        "evaluate": "Score a model, the normalizer, or another tool's output.",
        "explain": "Show the features that decided each entity.",
        "info": "Print a model's card: sources, terms, scores.",
        "experiment": "Compare feature sets with and without normalization.",
    },
}


@click.group(
    cls=LazyGroup,
    package="turkner.cli",
    sections=SECTIONS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="turkner")
def cli() -> None:
    """Names and relations in Turkish as people write it.

    \b
    Example:
      turkner tag --text "Başkan İbrahim Turhan, İzmir'de konuştu."
    """


@cli.result_callback()
def _flush(_: object) -> None:
    """Meet a full disk or a closed pipe here, where it is handled, and not at exit."""
    sys.stdout.flush()


def run(command: click.Command, name: str) -> None:
    """Run a command so that an expected failure is one line and a non-zero exit."""
    # Our matrices are tiny: a pool of BLAS threads only slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    # Leaving by an exception lets a half-written output clean up after itself.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    arguments = expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    try:
        command(arguments, prog_name=name)
    except TurknerError as error:
        sys.exit(one_line(f"error: {error}"))
    except MemoryError:
        sys.exit("error: out of memory; split the input, or use a machine with more")
    except OSError as error:
        reader_has_left = is_closed_pipe(error)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if reader_has_left:
            sys.exit(1)
        where = error.filename or "the output"
        fix = "check the path, permissions and free space"
        sys.exit(one_line(f"error: {where}: {error.strerror}; {fix}"))


def main() -> None:
    run(cli, "turkner")
