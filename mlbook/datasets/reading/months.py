"""The months in English, German, French, Spanish, Italian, Portuguese and Dutch."""

import unicodedata
from functools import lru_cache

NAMES = [
    "january januar janner janvier enero gennaio janeiro januari",  # codespell:ignore
    "february februar fevrier febrero febbraio fevereiro februari",  # codespell:ignore
    "march marz maerz mrz mars marzo marco maart mrt",  # codespell:ignore
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",  # codespell:ignore
    "july juli juillet julio luglio julho",  # codespell:ignore
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",  # codespell:ignore
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",  # codespell:ignore
]


@lru_cache(maxsize=1024)
def find_month(word: str) -> int | None:
    """Return the number of the one month whose name begins with this word.

    Examples:
        >>> find_month("März"), find_month("janv"), find_month("jui")
        (3, 1, None)
    """
    plain = unicodedata.normalize("NFD", word.lower()).encode("ascii", "ignore").decode()
    months = [number for number, names in enumerate(NAMES, 1) if f" {plain}" in f" {names}"]
    return months[0] if len(months) == 1 and len(plain) >= 3 else None
