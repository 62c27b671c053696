"""Write generated tables as people in different places would, and read them back."""

import csv
import io
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest


@dataclass
class Locale:
    sep: str
    marks: str  # For thousands, then for decimals.
    date: str
    words: tuple[str, str]
    money: str
    encoding: str


LOCALES = [
    Locale(",", ",.", "%m/%d/%Y", ("No", "Yes"), "${}", "utf-8"),
    Locale(",", ",.", "%d/%m/%Y", ("FALSE", "TRUE"), "£{}", "cp1252"),
    Locale(",", ".,", "%d-%m-%Y", ("nee", "ja"), "€ {}", "utf-8-sig"),
    Locale(";", ".,", "%d.%m.%Y", ("", "x"), "{} €", "cp1252"),
    Locale(";", "\u202f,", "%d/%m/%y", ("non", "oui"), "{}", "utf-8"),
    Locale("\t", "'.", "%Y-%m-%d", ("nein", "ja"), "CHF {}", "utf-16"),
]


def generate(rng, rows):
    return pd.DataFrame(
        {
            "town": rng.choice(["Köln", "Nîmes", "Bonn, Rhein", 'the "Hague"', "a;b"], rows),
            "count": rng.integers(0, 10 ** rng.integers(2, 8), rows),
            "weight": rng.uniform(0, 20, rows).round(rng.integers(1, 5)),
            "price": rng.normal(0, 3000, rows).round(2),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 999, rows), "D"),
            "zip": [f"0{code}" for code in rng.integers(1000, 9999, rows)],
            "paid": np.arange(rows) % 3 == 0,
        }
    )


def save(table, locale, title):
    def number(value):
        return f"{value:,}".translate(str.maketrans(",.", locale.marks))

    spell = {
        "count": number,
        "weight": number,
        "price": lambda value: locale.money.format(number(value)),
        "day": lambda value: value.strftime(locale.date),
        "paid": lambda value: locale.words[value],
    }
    text = io.StringIO()
    rows = zip(*(map(spell.get(name, str), table[name]) for name in table), strict=True)
    csv.writer(text, delimiter=locale.sep).writerows([*[["Report"]] * title, table, *rows])
    return text.getvalue().encode(locale.encoding)


@pytest.mark.parametrize("seed", range(60))
def test_a_table_comes_back_right_or_the_doubt_is_told(read, seed):
    rng, locale = np.random.default_rng(seed), LOCALES[seed % len(LOCALES)]
    whole = generate(rng, 40)
    names = list(rng.permutation(whole.columns)[: rng.integers(2, 8)])
    first = read(save(whole, locale, title=seed % 4))
    assert first.to_dict("list") == whole.to_dict("list")

    for row in rng.integers(0, len(whole), 3):
        table = whole.loc[[row], names]
        content = save(table, locale, title=0)
        if not any(table.to_numpy().ravel()):
            continue
        assert read(content, like=first).to_dict("list") == table.to_dict("list")
        try:
            alone = read(content)
        except ValueError as error:
            refusal = str(error)
        else:
            refusal = None
        if refusal:
            assert "is ambiguous" in refusal
            continue
        # A lone tick or blank can't show that it is one. The encoder knows it from the first file.
        for name in set(names) - {*alone.attrs["assumed"], *["paid"] * (locale.words[1] == "x")}:
            assert alone[name].tolist() == table[name].tolist()
