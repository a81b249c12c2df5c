import os
import threading

import psutil
import pytest

from pca_core import InputError, fit
from pca_core.runtime import worker


@pytest.mark.slow
def test_jobs_run_in_one_low_priority_process_and_errors_come_back(monkeypatch):
    assert worker.run(os.getpid) == os.getpid()
    monkeypatch.setattr(worker, "_enabled", threading.Event())
    worker.enable()
    process = psutil.Process(worker.run(os.getpid))
    assert process.pid == worker.run(os.getpid) != os.getpid()
    assert process.nice() == 19
    with pytest.raises(InputError, match="1 image"):
        worker.run(fit, [[[1]]])
