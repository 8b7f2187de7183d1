import multiprocessing
import os
import time

import pytest

from turkner.errors import InputError, TurknerError
from turkner.formats.lines import LineError
from turkner.formats.texts import Batch
from turkner.scale.workers import map_in_workers


def batch(text):
    return Batch("a.txt", [1], [text])


def obey(batch):
    (text,) = batch.texts
    if text == "slow":
        time.sleep(0.1)
    if text == "die":
        os._exit(9)
    if text == "fail":
        raise InputError("cannot be tagged")
    return text, os.getpid()


def test_order_is_kept_behind_a_slow_batch():
    texts = ["slow", *map(str, range(40))]
    results = list(map_in_workers(obey, map(batch, texts), 3))
    assert [text for text, _ in results] == texts
    assert len({pid for _, pid in results}) == 3
    assert not multiprocessing.active_children()


def test_a_bad_line_keeps_its_place_and_a_reading_error_comes_last():
    bad = LineError("a.txt", 2, "is bad")

    def items():
        yield from [batch("slow"), bad, batch("slow")]
        raise InputError("is cut short")

    results = map_in_workers(obey, items(), 2)
    assert (next(results)[0], next(results), next(results)[0]) == ("slow", bad, "slow")
    with pytest.raises(InputError, match="cut short"):
        next(results)


def test_a_paused_stream_is_answered_before_more_is_read():
    def items():
        yield batch("slow")
        pytest.fail("waited for more input")

    results = map_in_workers(obey, items(), 2, paused=lambda: True)
    assert next(results)[0] == "slow"
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("text, message", [("die", "worker process died"), ("fail", "cannot be")])
def test_a_failure_ends_the_run_and_every_worker(text, message):
    with pytest.raises(TurknerError, match=message):
        list(map_in_workers(obey, map(batch, ["a", text, *"bcd"]), 2))
    assert not multiprocessing.active_children()
