"""A block may depend on nothing that the cache can't see."""

import pytest

from booktools.problems import BookError

START = """import random, tempfile, numpy as np
from mlbook.model_selection import KFold, train_test_split
from mlbook.tree import DecisionTreeClassifier as Tree"""
# A generator is blamed on the line that made it, and a global one on the block.
UNSEEDED = {
    "np.random.default_rng().random()": 5,
    "seed = None; np.random.default_rng(seed=seed).integers(1, 3)": 5,
    "np.random.default_rng().spawn(1)[0].random()": 5,
    "np.random.Generator(np.random.PCG64()).random()": 5,
    "np.random.RandomState().rand()": 5,
    "random.Random().random()": 5,
    "random.SystemRandom().random()": 5,
    "train_test_split(np.arange(9))": 5,
    "list(KFold(2, shuffle=True).split(np.eye(4)))": 5,
    "np.random.rand()": 1,
    "np.random.rand(); np.random.seed(0)": 1,
    "random.shuffle([1, 2, 3])": 1,
    "import sklearn.utils; sklearn.utils.shuffle([1, 2, 3])": 1,
}
SOUND = [
    "np.random.default_rng(0).random(); np.random.default_rng()  # never used",
    "train_test_split(np.arange(9), random_state=np.random.RandomState(0))",
    "random.seed(0); random.random(); random.Random(1).random()",
    "np.random.seed(0); np.random.rand()",
    "import copy; copy.deepcopy(np.random.default_rng(0)).random()",
    "Tree().fit(np.eye(4), [0, 1, 0, 1]); list(KFold(2).split(np.eye(4)))",
    "np.savetxt('own.txt', [1]); np.loadtxt('own.txt'); tempfile.TemporaryFile().close()",
    "import mlbook.datasets, pandas; mlbook.datasets.load_penguins()",
]


def block(code):
    return f'```python exec="on"\n{START}\n{code}\n```\n'


def test_each_unseeded_draw_is_refused(run):
    with pytest.raises(BookError) as refusal:
        run(*map(block, UNSEEDED))
    for at, (code, line) in enumerate(UNSEEDED.items()):
        assert f"docs/page{at}.md:{line}: The block draws from" in str(refusal.value), code


def test_seeded_draws_and_the_blocks_own_files_pass(run):
    assert len(run(*map(block, SOUND)).outcomes) == len(SOUND)


@pytest.mark.parametrize(
    "code",
    [
        "np.loadtxt({!r})",
        "import pandas; pandas.read_csv({!r})",
        "try: open({!r} + '.absent')\nexcept OSError: pass",
    ],
)
def test_a_file_from_outside_is_refused(run, tmp_path, code):
    (table := tmp_path / "table.csv").write_text("1\n2\n")
    with pytest.raises(BookError, match=r"docs/page0.md:5: The block opens \S*table.csv"):
        run(block(code.format(str(table))))
