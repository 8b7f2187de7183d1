import re
import signal
import subprocess
import sys

import pytest


@pytest.fixture(scope="package")
def url():
    """The address of a real `turkner serve`, which must stay silent and stop cleanly."""
    command = [sys.executable, "-m", "turkner", "serve", "--port", "0", "--allow-host", "ner.test"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            announcement = server.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", announcement)
            assert address, announcement + server.stderr.read()
            yield address[0]
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=60)[1], server.returncode) == ("", 0)
        finally:
            server.kill()
