import platform
import subprocess
import sys

import pytest

PREDICT_TWICE = """
import resource
import numpy as np
from mlbook.neighbors import KNeighborsRegressor

X = np.random.default_rng(0).normal(size=(5000, 20))
model = KNeighborsRegressor().fit(X, X[:, 0])
model.predict(X)
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
model.predict(X)
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc", reason="Other C libraries keep their memory."
)
def test_a_model_imported_alone_does_not_fetch_fresh_memory_for_every_block():
    found = subprocess.run([sys.executable, "-c", PREDICT_TWICE], capture_output=True, check=True)
    assert int(found.stdout) < 2000
