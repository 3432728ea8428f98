import subprocess
import sys

SCRIPT = """
import logging
from labmates.adapters.logs import start_logging

start_logging()
secret = "unpublished" + " idea"
logging.getLogger("library").warning("Could not send %s", secret)
logging.getLogger("dbos").error(f"It failed: {secret}", exc_info=ValueError(secret))
logging.getLogger("asyncio").error(f"Task exception was never retrieved\\nfuture: {secret}")
"""


def test_a_librarys_log_keeps_its_place_and_loses_its_quotations():
    log = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert len(log.stderr.splitlines()) == 3
    assert "ValueError" in log.stderr
    assert "idea" not in log.stderr
