"""`turkner relations count`."""

from pathlib import Path
from typing import get_args

import click

from turkner.cli.relations.discovering import Job, chosen_parser, discovery_options
from turkner.cli.relations.options import parses_option
from turkner.cli.streaming import note, plural
from turkner.discovery.counting import KIND_TITLES, THRESHOLD, Ranking, count_triples
from turkner.discovery.results import triple_records, triple_table
from turkner.errors import MissingExtraError


@click.command()
@click.option(
    "--threshold",
    type=click.IntRange(0),
    default=THRESHOLD,
    show_default=True,
    metavar="N",
    help="Accept a triple that is seen more than N times.",
)
@click.option(
    "--rank",
    type=click.Choice(get_args(Ranking), case_sensitive=False),
    help="Both is their product.  [default: both; with --paper, count]",
)
@click.option(
    "--parse/--no-parse",
    default=None,
    help="Also count dependency relations, which is slower.  "
    "[default: if the parse extra is installed]",
)
@parses_option
@discovery_options
def command(
    job: Job, threshold: int, rank: Ranking | None, parse: bool | None, parses: Path | None
) -> None:
    """Count which predicates join which kinds of entity.

    A triple is two entity types, or two dependency relations, and the predicate of their clause.
    Reads what `tag` reads, and the JSONL that it writes.

    \b
    Examples:
      turkner relations count biographies.txt
      turkner relations count news/ --no-parse -o triples.csv --report triples.html
    """
    if job.paper and parse is False:
        raise click.UsageError("the paper's version needs a parse; drop --no-parse")
    try:
        parser = chosen_parser(parse is not False, parses)
    except MissingExtraError as error:
        if parse or job.paper:
            raise
        note(f"counting by entity type only; for dependency relations, {error}")
        parser = None
    counts = count_triples(
        job.docs(), job.resources, parser, paper=job.paper, rank=rank, examples=job.examples
    )
    accepted = [counted for counted in counts if counted.count > threshold]
    if not counts:
        note("no two entities share a clause, so there is no triple; give more text")
    elif not accepted:
        most = plural(max(counted.count for counted in counts), "time")
        note(f"no triple is seen more than {most}; give more text, or lower --threshold")
    by_kind = {
        title: [c for c in accepted if c.triple.kind == kind] for kind, title in KIND_TITLES.items()
    }
    parts = [
        (
            f"{title}: {plural(len(own), 'triple')} seen more than {plural(threshold, 'time')}",
            triple_table(own),
        )
        for title, own in by_kind.items()
        if own
    ]
    if job.report:
        from turkner.discovery.pages import count_page

        count_page(counts, threshold, job.paper).save(job.report, job.inputs)
    job.finish(parts, triple_records(accepted))
