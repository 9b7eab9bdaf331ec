"""Queries that every tap makes. Building and compiling one costs Django several times what running it does."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, wraps
from operator import attrgetter
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row", bound=models.Model)
Key = UUID | str | int | None

# A stand-in for a number, which fits the smallest column and is no constant of any query.
_UNLIKELY = 32_000

_uuid = lru_cache(maxsize=10_000)(UUID)


def prepared(build: Callable[..., models.QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Compiles a query once. Its arguments are ids, text or numbers, which it may only compare with columns."""
    compiled = cache(lambda numbered: _Compiled(build, numbered))

    @wraps(build)
    def run(*keys: Key) -> list[Row]:
        return compiled(tuple(isinstance(key, int) for key in keys)).rows(keys)

    return run


def _same(key: Key) -> Key:
    return key


class _Compiled(Generic[Row]):
    def __init__(self, build: Callable[..., models.QuerySet[Row]], numbered: Sequence[bool]) -> None:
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
        self.model = query.model
        self.names = [compiler.select[column][0].target.attname for column in compiler.klass_info["select_fields"]]
        self.related = get_related_populators(compiler.klass_info, compiler.select, connection.alias)
        self.converters = compiler.get_converters([column[0] for column in compiler.select])

    def rows(self, keys: Sequence[Key]) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]  # Looked up once: `connection` does so at every use.
        with database.cursor() as cursor:
            cursor.execute(self.sql, {name: self._bound(each, keys) for name, each in self.parameters.items()})
            columns = list(zip(*cursor.fetchall(), strict=True))
        if not columns:
            return []
        found, alias, width = [], database.alias, len(self.names)
        for values in zip(*(self._converted(*each) for each in enumerate(columns)), strict=True):
            found.append(self.model.from_db(alias, self.names, values[:width]))
            for related in self.related:
                related.populate(values, found[-1])
        return found

    def _bound(self, parameter: object, keys: Sequence[Key]) -> Any:
        if not isinstance(parameter, UUID | str | int) or parameter not in self.slots:
            return parameter
        place, form = self.slots[parameter]
        return None if keys[place] is None else form(keys[place])

    def _converted(self, place: int, column: Iterable[Any]) -> Iterable[Any]:
        if place not in self.converters:
            return column
        converters, expression = self.converters[place]
        for convert in converters:
            # SQLite's commonest three have short cuts.
            if convert.__name__ == "convert_uuidfield_value":
                return [value and _uuid(value) for value in column]
            if convert.__name__ == "convert_booleanfield_value":
                return [None if value is None else bool(value) for value in column]
            if isinstance(expression.output_field, models.JSONField):
                return [[] if value == "[]" else convert(value, expression, connection) for value in column]
            column = [convert(value, expression, connection) for value in column]
        return column
