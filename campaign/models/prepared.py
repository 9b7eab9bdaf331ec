"""Queries that every tap makes. Building and compiling one costs Django several times what running it does."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, wraps
from operator import attrgetter
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row")
Column = Sequence[Any]
Key = UUID | str | int | None

# A stand-in for a number, which fits the smallest column and is no constant of any query.
_UNLIKELY = 32_000

_uuid = lru_cache(maxsize=10_000)(UUID)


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
        converters = compiler.get_converters([column[0] for column in compiler.select])
        self.readers = {place: _reader(*each) for place, each in converters.items()}
        self.row = tuple if compiler.query.values_select else _model_maker(compiler)

    def rows(self, keys: Sequence[Key]) -> list[Any]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, {name: self._bound(each, keys) for name, each in self.parameters.items()})
            columns: list[Column] = list(zip(*cursor.fetchall(), strict=True))
        if not columns:
            return []
        for place, read in self.readers.items():
            columns[place] = read(columns[place])
        return list(map(self.row, zip(*columns, strict=True)))

    def _bound(self, parameter: object, keys: Sequence[Key]) -> Any:
        if not isinstance(parameter, UUID | str | int) or parameter not in self.slots:
            return parameter
        place, form = self.slots[parameter]
        return None if keys[place] is None else form(keys[place])


def _model_maker(compiler: Any) -> Callable[[Sequence[Any]], models.Model]:
    model: type[models.Model] = compiler.query.model
    names = [compiler.select[column][0].target.attname for column in compiler.klass_info["select_fields"]]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(values: Sequence[Any]) -> models.Model:
        row = model.from_db(DEFAULT_DB_ALIAS, names, values[: len(names)])
        for each in related:
            each.populate(values, row)
        return row

    return make


def _reader(converters: Sequence[Any], expression: Any) -> Callable[[Column], Column]:
    """Turns a column as the database gives it into Python's values. SQLite's commonest three have short cuts."""

    def read(value: Any) -> Any:
        for convert in converters:
            value = convert(value, expression, connection)
        return value

    if converters[0].__name__ == "convert_uuidfield_value":
        return lambda column: [value and _uuid(value) for value in column]
    if converters[0].__name__ == "convert_booleanfield_value":
        return lambda column: [None if value is None else bool(value) for value in column]
    if isinstance(expression.output_field, models.JSONField):
        return lambda column: [[] if value == "[]" else read(value) for value in column]
    return lambda column: list(map(read, column))
