"""Many input files, an output file for each: here, or on a Dask cluster. A rerun does the rest."""

import os
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from turkner.errors import InputError, OutputError, TurknerError
from turkner.files import StrPath, remove_dead_drafts
from turkner.formats.lines import STDIN, source_name
from turkner.formats.sources import InputFile
from turkner.formats.texts import TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.tagging import SUFFIXES, check_format, tag_files


@dataclass
class FolderReport:
    written: int = 0
    already_there: int = 0
    skipped_lines: int = 0
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class FileJob:
    source: str
    output: Path
    format: str
    settings: TaggerSettings
    input_format: str
    field: str | None
    encoding: str
    keep_going: bool

    def is_done(self) -> bool:
        """Whether the output is there, and no older than its text, model and names."""
        try:
            changed = max(os.path.getmtime(self.source), self.settings.changed)
            return self.output.is_file() and self.output.stat().st_mtime >= changed
        except OSError:
            return False

    def run(self, jobs: int = 1) -> int | str:
        """How many bad lines were skipped, or why this file failed."""
        self.settings.load()  # a bad model is no fault of one file: it ends the whole run
        try:
            texts = TextInput(
                self.source, self.input_format, self.field, self.encoding, self.keep_going
            )
            tag_files(texts, self.output, self.format, self.settings, jobs)
        except TurknerError as error:
            return str(error)
        return texts.skipped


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
    missing = [job for job in planned if not job.is_done()]
    report = FolderReport(already_there=len(planned) - len(missing))
    for parent in {job.output.parent for job in missing}:
        try:
            parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(
                f"{parent}: cannot be made a folder ({error.strerror}); choose another path"
            ) from None
    with closing(_outcomes(missing, scheduler, jobs)) as outcomes:
        for outcome in tqdm(
            outcomes, total=len(missing), unit="file", ncols=70, nrows=20, disable=not progress
        ):
            if isinstance(outcome, str):
                report.failures.append(outcome)
            else:
                report.written += 1
                report.skipped_lines += outcome
    report.failures.sort()
    remove_dead_drafts(job.output for job in planned)  # a cluster's worker may have died
    return report


def _plan(texts: TextInput, folder: Path, format: str, settings: TaggerSettings) -> list[FileJob]:
    inputs = {Path(path).resolve() for path in (*texts.paths, *settings.paths)}
    planned: dict[Path, FileJob] = {}
    for source in texts.sources:
        output = folder / (_output_name(source, folder) + SUFFIXES[format])
        if output in planned:
            raise InputError(
                f"{source_name(planned[output].source)} and {source_name(source.path)} would both "
                f"become {source_name(output)}; name the folder that holds both"
            )
        if output.resolve() in inputs:
            raise OutputError(f"{source_name(output)}: is also an input; choose another folder")
        input_format = texts.format_of(source)
        field = None if input_format in ("lines", "documents") else texts.field
        planned[output] = FileJob(
            source.path,
            output,
            format,
            settings,
            input_format,
            field,
            texts.encoding,
            texts.keep_going,
        )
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
) -> Generator[int | str, None, None]:
    if scheduler is None:
        yield from (job.run(jobs) for job in missing)
    elif missing:
        from turkner.scale.cluster import run_on_cluster

        # The largest first, so that none is left to run alone at the end.
        missing = sorted(missing, key=lambda job: -os.path.getsize(job.source))
        tasks = {os.path.abspath(job.source): _anywhere(job).run for job in missing}
        yield from run_on_cluster(tasks, scheduler)


def _anywhere(job: FileJob) -> FileJob:
    """The job for a process with another working folder."""
    model, names = (
        None if path is None else os.path.abspath(path)
        for path in (job.settings.model, job.settings.names)
    )
    settings = replace(job.settings, model=model, names=names)
    source = os.path.abspath(job.source)
    return replace(job, source=source, output=job.output.absolute(), settings=settings)
