import runpy
import subprocess
import sys

import pytest

from engine.bots.search import fitted


@pytest.mark.slow
def test_a_tiny_fit_writes_weights_of_the_shape_that_the_bot_reads(tmp_path):
    output = tmp_path / "fitted.py"
    command = [sys.executable, "-m", "tests.fitting", "--scale", "0.005", "--output", output]
    subprocess.run(command, check=True, capture_output=True)
    written = runpy.run_path(output)
    assert list(written["APPRAISAL"]) == list(fitted.APPRAISAL)
    assert list(written["PLACING"]) == list(fitted.PLACING)
    assert len(written["CHANCES"]) == len(fitted.CHANCES)
    assert written["APPRAISAL"]["pawns"][0] > 0 >= written["APPRAISAL"]["facing_regression"][0]
