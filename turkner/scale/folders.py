"""Many input files, an output file for each: here, or on a Dask cluster. A rerun does the rest."""

import os
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from turkner.errors import InputError, OutputError, TurknerError
from turkner.files import StrPath, remove_dead_drafts
from turkner.formats.lines import STDIN, LineError, source_name
from turkner.formats.sources import InputFile
from turkner.formats.tagged import SUFFIXES, check_format
from turkner.formats.texts import TextInput
from turkner.scale.ledger import Ledger, digest, file_digest, settings_digest
from turkner.scale.settings import TaggerSettings
from turkner.scale.tagging import tag_files

_WORTH_SHARING_BYTES = 2_000_000  # a smaller file is done before several jobs have started on it


@dataclass
class FolderReport:
    written: int = 0
    already_there: int = 0
    skipped_lines: int = 0
    failures: list[str] = field(default_factory=list)
    replaced: int = field(default=0, compare=False)  # of those written
    notes: list[str] = field(default_factory=list, compare=False)


class Outcome(NamedTuple):
    number: int  # the job's
    skipped_lines: int
    notes: list[str]


@dataclass(frozen=True)
class FileJob:
    number: int
    texts: TextInput  # of one file
    output: Path
    format: str
    settings: TaggerSettings
    origin: str  # a digest of all that decides the output

    @property
    def source(self) -> str:
        return self.texts.paths[0]

    def run(self, jobs: int = 1) -> Outcome | str:
        """Write the output, or say why this file failed."""
        self.settings.load()  # a bad model is no fault of one file: it ends the whole run
        try:
            tag_files(self.texts, self.output, self.format, self.settings, jobs)
        except TurknerError as error:
            return str(error)
        return Outcome(self.number, self.texts.skipped, self.texts.notes)


def tag_to_folder(
    texts: TextInput,
    folder: StrPath,
    format: str = "jsonl",
    settings: TaggerSettings | None = None,
    scheduler: str | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> FolderReport:
    """Write `a/b.txt`'s entities to `folder/b.txt.jsonl`. A bad file does not stop the others.

    With a `scheduler`, its workers must see the inputs and the folder under the same paths.
    """
    from tqdm import tqdm

    check_format(format)
    planned = _plan(texts, Path(folder), format, settings or TaggerSettings())
    ledger = Ledger(Path(folder))
    missing = [job for job in planned if not ledger.has(job.output, job.origin)]
    outdated = {job.number for job in missing if job.output.exists()}
    report = FolderReport(already_there=len(planned) - len(missing))
    for parent in {job.output.parent for job in missing}:
        try:
            parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(
                f"{parent}: cannot be made a folder ({error.strerror}); choose another path"
            ) from None
    try:
        with closing(_outcomes(missing, scheduler, jobs)) as outcomes:
            tqdm.monitor_interval = 0  # its thread would be running when the workers fork
            for outcome in tqdm(
                outcomes, total=len(missing), unit="file", ncols=70, nrows=20, disable=not progress
            ):
                if isinstance(outcome, str):
                    report.failures.append(outcome)
                    continue
                ledger.add(planned[outcome.number].output, planned[outcome.number].origin)
                report.written += 1
                report.replaced += outcome.number in outdated
                report.skipped_lines += outcome.skipped_lines
                report.notes += outcome.notes
    finally:
        remove_dead_drafts(job.output for job in planned)  # a worker may have died
    report.failures.sort()
    return report


def _plan(texts: TextInput, folder: Path, format: str, settings: TaggerSettings) -> list[FileJob]:
    inputs = {Path(path).resolve() for path in (*texts.paths, *settings.paths)}
    options = digest(settings_digest(settings), format)
    planned: dict[Path, FileJob] = {}
    if not texts.sources:
        raise InputError("an output folder needs input files; name files or folders")
    for source in texts.sources:
        output = folder / (_output_name(source, folder) + SUFFIXES[format])
        if output in planned:
            raise InputError(
                f"{source_name(planned[output].source)} and {source_name(source.path)} would both "
                f"become {source_name(output)}; name the folder that holds both"
            )
        if output.resolve() in inputs:
            raise OutputError(f"{source_name(output)}: is also an input; choose another folder")
        one = texts.only(source)
        origin = digest(
            options, one.options, os.path.abspath(source.path), file_digest(source.path)
        )
        planned[output] = FileJob(len(planned), one, output, format, settings, origin)
    return list(planned.values())


def _output_name(source: InputFile, folder: Path) -> str:
    if source.path == STDIN or not os.path.isfile(source.path):
        raise InputError("an output folder needs input files, not a stream; name files or folders")
    if source.folder is None:
        return os.path.basename(source.path)
    if folder.resolve().is_relative_to(Path(source.folder).resolve()):
        raise OutputError(
            f"{folder}: lies in the input folder, where a rerun would read it; choose another"
        )
    return os.path.relpath(source.path, source.folder)


def _outcomes(
    missing: list[FileJob], scheduler: str | None, jobs: int
) -> Generator[Outcome | str, None, None]:
    if not missing or (scheduler is None and jobs == 1):
        yield from (job.run() for job in missing)
        return
    # The largest first, so that none is left to run alone at the end.
    sizes = {job.number: os.path.getsize(job.source) for job in missing}
    missing = sorted(missing, key=lambda job: -sizes[job.number])
    if scheduler is not None:
        from turkner.scale.cluster import run_on_cluster

        tasks = {os.path.abspath(job.source): _anywhere(job).run for job in missing}
        yield from run_on_cluster(tasks, scheduler)
        return
    from turkner.scale.workers import map_in_workers

    # The jobs share a file that is more than one job's part. Of the others, each takes whole files.
    large = max(_WORTH_SHARING_BYTES, sum(sizes.values()) / jobs)
    yield from (job.run(jobs) for job in missing if sizes[job.number] > large)
    if small := [job for job in missing if sizes[job.number] <= large]:
        small[0].settings.load()  # once, for all the jobs
        with closing(map_in_workers(FileJob.run, small, min(jobs, len(small)))) as outcomes:
            yield from (str(one) if isinstance(one, LineError) else one for one in outcomes)


def _anywhere(job: FileJob) -> FileJob:
    """The job for a process with another working folder."""
    model, names, patterns = (
        path if path is None or path == "default" else os.path.abspath(path)
        for path in (job.settings.model, job.settings.names, job.settings.patterns)
    )
    settings = replace(job.settings, model=model, names=names, patterns=patterns)
    texts = job.texts.only(InputFile(os.path.abspath(job.source)))
    return replace(job, texts=texts, output=job.output.absolute(), settings=settings)
