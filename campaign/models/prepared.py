"""Queries that every tap makes. Building and compiling one costs Django several times what running it does."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from operator import attrgetter
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from campaign.models.reading import Reader

Row = TypeVar("Row")
Key = UUID | str | int | None

# A stand-in for a number, which fits the smallest column and is no constant of any query.
_UNLIKELY = 32_000


def prepared(build: Callable[..., models.QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Compiles a query for models or for `values_list` tuples, once.

    Its arguments are ids, text or numbers, which it may only compare with columns.
    """
    compiled = cache(lambda numbered: _Compiled(build, numbered))

    @wraps(build)
    def run(*keys: Key) -> list[Row]:
        return compiled(tuple(isinstance(key, int) for key in keys)).rows(keys)

    return run


def _same(key: Key) -> Key:
    return key


class _Compiled:
    def __init__(self, build: Callable[..., models.QuerySet[Any]], numbered: Sequence[bool]) -> None:
        stand_ins = [_UNLIKELY + place if is_number else uuid4() for place, is_number in enumerate(numbered)]
        query = build(*stand_ins)
        compiler: Any = query.query.get_compiler(connection.alias)
        sql, parameters = compiler.as_sql()
        # Named, since Django's SQLite backend searches the whole text for unnamed ones at every run.
        self.parameters = {f"p{place}": each for place, each in enumerate(parameters)}
        self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self.parameters)
        # An id reaches PostgreSQL as itself, SQLite as hex, and a text column as text.
        self.slots: dict[object, tuple[int, Callable[[Any], object]]] = {}
        for place, each in enumerate(stand_ins):
            forms = (_same, attrgetter("hex"), str) if isinstance(each, UUID) else (_same,)
            self.slots |= {form(each): (place, form) for form in forms}
        self.reader = Reader(compiler)

    def rows(self, keys: Sequence[Key]) -> list[Any]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, {name: self._bound(each, keys) for name, each in self.parameters.items()})
            return self.reader.read(cursor.fetchall())

    def _bound(self, parameter: object, keys: Sequence[Key]) -> Any:
        if not isinstance(parameter, UUID | str | int) or parameter not in self.slots:
            return parameter
        place, form = self.slots[parameter]
        return None if keys[place] is None else form(keys[place])
