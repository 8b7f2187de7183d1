"""What is said in an SRT or WebVTT file. A sentence may run on through several cues."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from turkner.formats.lines import MAX_LINE_CHARACTERS, FileError, LineReader
from turkner.formats.places import Place, PlacedLine
from turkner.text.reflow import Line, ends_sentence

_TIME = r"(?:(\d{1,3}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME} ?--> ?{_TIME}")
_MARKUP = re.compile(r"</?[\w.:][^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_OTHER_SPEAKER = re.compile(r"(?:[-–—]|>>)\s*")
_LONGEST_PAUSE = 1500  # milliseconds, within a sentence


class _Cue(NamedTuple):
    start: int  # in milliseconds
    end: int
    lines: list[str]


def read_subtitles(reader: LineReader) -> Iterator[PlacedLine]:
    text = reader.text(MAX_LINE_CHARACTERS)
    cues = _cues(text)
    if not cues and text.strip() and not text.startswith("WEBVTT"):
        reason = "has no subtitle times, such as 00:00:01,000 --> 00:00:04,000"
        raise FileError(reader.source, f"{reason}; for plain text, add --input-format lines")
    # Without full stops, as in automatic captions, nothing tells where a sentence runs on.
    punctuated = 4 * sum(ends_sentence(cue.lines[-1]) for cue in cues) >= len(cues)
    previous = None
    for cue in cues:
        lines, runs_on = cue.lines, False
        if previous and cue.start - previous.end <= _LONGEST_PAUSE:
            last = previous.lines[-1]
            runs_on = punctuated and not ends_sentence(last) and not last.endswith((")", "]", "♪"))
            if lines[0] == last and cue.start == previous.end and text.startswith("WEBVTT"):
                lines = lines[1:]  # rolling captions show each line again
        place: Place = {"time": _clock(cue.start)}
        for index, line in enumerate(lines):
            dash = _OTHER_SPEAKER.match(line)
            if spoken := line[dash.end() :] if dash else line:
                yield Line(spoken, place, not dash and (index > 0 or runs_on))
        previous = cue


def _cues(text: str) -> list[_Cue]:
    cues: list[_Cue] = []
    is_vtt = text.startswith("WEBVTT")
    inside = False
    for line in text.splitlines():
        if timing := _TIMING.match(line.strip()):
            if inside and cues[-1].lines and cues[-1].lines[-1].isdecimal():
                cues[-1].lines.pop()  # this cue's number
            times = timing.groups("0")
            cues.append(_Cue(_milliseconds(*times[:4]), _milliseconds(*times[4:]), []))
            inside = True
        elif is_vtt and not line:
            inside = False  # a cue's name, a note or a style may follow
        elif inside and (spoken := html.unescape(_MARKUP.sub("", line)).strip()):
            cues[-1].lines.append(spoken)
    return [cue for cue in cues if cue.lines]


def _milliseconds(hours: str, minutes: str, seconds: str, fraction: str) -> int:
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(f"{fraction:0<3}")


def _clock(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"
