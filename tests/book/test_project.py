"""The project's last step takes a reader's own files to predictions."""

import itertools

import numpy as np
import pandas as pd
import pytest

from booktools.authoring import pages
from booktools.paths import DOCS
from booktools.source.nodes import Block
from mlbook.datasets import read_table

[PAGE] = pages.read([DOCS / "practice/project.md"])
[CODE] = [block.code.text for block in PAGE.all(Block) if "upload" in block.options]


def loans(count, seed):
    rng = np.random.default_rng(seed)
    income, home = (
        rng.uniform(900, 9000, count).round(2),
        rng.choice(["own", "rent", "Eltern"], count),
    )
    level = income / 1000 + 2 * (home == "own") + rng.normal(0, 1, count)
    return pd.DataFrame(
        {
            "customer": rng.integers(1000, 1080, count),
            "applied": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(rng.integers(700, size=count), "D"),
            "income": np.where(rng.random(count) < 0.05, np.nan, income),
            "home": home,
            "repaid": np.where(level > 5.5, "yes", "no"),
            "rating": np.array(["C", "B", "A"])[np.digitize(level, [4, 7])],
            "limit": (100 * level).round(1),
        }
    )


def save(table, name):
    table.to_csv(name, sep=";", decimal=",", date_format="%d/%m/%Y", index=False, encoding="cp1252")


def run(**settings):
    lines = CODE.split("\n")
    for name, value in settings.items():
        [at] = [at for at, line in enumerate(lines) if line.startswith(f"{name} = ")]
        lines[at] = f"{name} = {value!r}"
    exec("\n".join(lines), names := {})
    return names


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = loans(600, seed=0)
    table.loc[:2, ["repaid", "rating", "limit"]] = None
    save(table, "my_table.csv")
    # One day that could be either way around, and the columns in another order.
    new = {"home": ["OWN", "rent"], "income": [8500, 1250], "applied": "03/04/2026", "customer": 7}
    save(pd.DataFrame(new), "new_rows.csv")


@pytest.mark.parametrize(
    ("group", "date"), [*itertools.product([None, "customer"], [None, "applied"])]
)
@pytest.mark.parametrize("target", ["repaid", "rating", "limit"])
def test_a_class_or_a_number_is_tested_apart_and_predicted(target, group, date, capsys):
    unknown = sorted({"repaid", "rating", "limit"} - {target})
    names = run(target=target, group=group, date=date, unknown=unknown)
    printed = capsys.readouterr().out
    assert "my_table.csv: 600 rows" in printed
    assert "3 rows are left out" in printed
    assert names["score"] > names["guess"] + 0.1
    train, test = (names["rows"][names[part]] for part in ("train", "test"))
    assert train.index.intersection(test.index).empty
    assert not group or set(train[group]).isdisjoint(test[group])
    assert not date or train[date].max() < test[date].min()

    predictions = read_table("predictions.csv")
    assert predictions["applied"].tolist() == [pd.Timestamp("2026-04-03")] * 2
    rich, poor = predictions[f"predicted {target}"]
    assert (rich, poor) == ("A", "C") if target == "rating" else rich > poor


@pytest.mark.parametrize("unknown", ["limit", ["limit", "customer"]])
def test_new_rows_need_no_group(unknown):
    save(loans(3, seed=1).drop(columns=["customer", "limit"]), "new_rows.csv")
    assert len(run(target="repaid", group="customer", unknown=unknown)["new"]) == 3


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"target": "applied"}, "holds dates"),
        ({"target": "limit", "date": "applied", "unknown": ["applied"]}, "can't be the target"),
        ({"target": "limit", "group": "repaid"}, "three rows or groups"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        run(**settings)


def test_the_latest_date_is_tested_even_if_most_rows_share_it():
    save(
        loans(300, seed=0).assign(applied=[*range(2000, 2010)] * 12 + [2010] * 180), "my_table.csv"
    )
    save(loans(2, seed=1).assign(applied=2011), "new_rows.csv")
    assert run(target="repaid", date="applied")["test"].sum() == 180


def test_a_wrong_name_is_answered_with_the_right_ones():
    with pytest.raises(ValueError, match=r"no column 'species'.*'repaid'"):
        run()
