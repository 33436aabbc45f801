"""Against Python's datetime and calendar."""

import calendar
import datetime
from dataclasses import astuple
from random import Random
from types import ModuleType

from harness import REFUSED, Arguments, Comparison, each

LAST_YEAR = 2**32 - 1
# `datetime` ends with the year 9999. A later date is asked about whole cycles earlier.
CYCLE_YEARS = 400
CYCLE_DAYS = datetime.date(1 + CYCLE_YEARS, 1, 1).toordinal() - 1
YEARS = [0, 1, 4, 100, 400, 1582, 1900, 2000, 2024, 9999, 10000, LAST_YEAR - 95, LAST_YEAR]
DATES = [(year, *day) for year in YEARS for day in [(1, 1), (2, 28), (2, 29), (3, 1), (12, 31)]]


def draw_year(random: Random) -> int:
    kinds = [random.randint(1, 9999), 100 * random.randrange(100), random.randint(0, LAST_YEAR)]
    return random.choices(kinds, weights=[7, 1, 2])[0]


def draw_month(random: Random) -> Arguments:
    odd = random.choice([0, 13, random.getrandbits(32)])
    return draw_year(random), odd if random.random() < 0.03 else random.randint(1, 12)


def draw_date(random: Random) -> Arguments:
    kinds = [random.randint(1, 28), random.randint(28, 31), random.choice([0, 32, 2**32 - 1])]
    return *draw_month(random), random.choices(kinds, weights=[20, 10, 1])[0]


def draw_ordinal(random: Random) -> Arguments:
    """Any day of a year, or one near its turn, where a guess at the year may be wrong."""
    new_year = to_ordinal(max(draw_year(random), 1), 1, 1)
    assert isinstance(new_year, int)
    return (new_year + random.choice([random.randrange(365), random.randint(-3, 3)]),)


def month_length(year: int, month: int) -> object:
    return calendar.monthrange(year, month)[1] if 1 <= month <= 12 else REFUSED


def to_date(year: int, month: int, day: int) -> tuple[datetime.date, int] | None:
    """The date as `datetime` can hold it, and how many cycles were taken off."""
    cycles = (year - 1) // CYCLE_YEARS if year > datetime.MAXYEAR else 0
    try:
        return datetime.date(year - CYCLE_YEARS * cycles, month, day), cycles
    except (ValueError, OverflowError):
        return None


def to_ordinal(year: int, month: int, day: int) -> object:
    found = to_date(year, month, day)
    return found[0].toordinal() + CYCLE_DAYS * found[1] if found else REFUSED


def to_weekday(year: int, month: int, day: int) -> object:
    found = to_date(year, month, day)
    return found[0].weekday() if found else REFUSED


def from_ordinal(ordinal: int) -> object:
    cycles = (ordinal - 1) // CYCLE_DAYS if ordinal > datetime.date.max.toordinal() else 0
    try:
        date = datetime.date.fromordinal(ordinal - CYCLE_DAYS * cycles)
    except ValueError:
        return REFUSED
    year = date.year + CYCLE_YEARS * cycles
    return (year, date.month, date.day) if year <= LAST_YEAR else REFUSED


def no_such_date(arguments: Arguments, ours: object, theirs: object) -> str | None:
    return "No such date" if theirs is REFUSED else None


def comparisons(library: ModuleType) -> list[Comparison]:
    last = to_ordinal(LAST_YEAR, 12, 31)
    assert isinstance(last, int)
    return [
        Comparison(
            "date.is_leap",
            lambda random: (draw_year(random),),
            library.date_is_leap,
            each(calendar.isleap),
            edges=[(year,) for year in YEARS],
        ),
        Comparison(
            "date.days_in_month",
            draw_month,
            library.date_days_in_month,
            each(month_length),
            edges=[(year, 2) for year in YEARS],
            excuse=no_such_date,
        ),
        Comparison(
            "date.valid_date",
            draw_date,
            lambda *date: library.date_valid_date(library.Date(*date)),
            each(lambda *date: to_date(*date) is not None),
            edges=DATES,
        ),
        Comparison(
            "date.ymd2ord",
            draw_date,
            lambda *date: library.date_ymd2ord(library.Date(*date)),
            each(to_ordinal),
            edges=DATES,
            excuse=no_such_date,
        ),
        Comparison(
            "date.weekday",
            draw_date,
            lambda *date: library.date_weekday(library.Date(*date)),
            each(to_weekday),
            edges=DATES,
            excuse=no_such_date,
        ),
        Comparison(
            "date.ord2ymd",
            draw_ordinal,
            lambda ordinal: astuple(library.date_ord2ymd(ordinal)),
            each(from_ordinal),
            edges=[(ordinal,) for ordinal in (0, 1, CYCLE_DAYS, CYCLE_DAYS + 1, last, last + 1)],
        ),
    ]
