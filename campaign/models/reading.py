"""Turns the rows that a prepared query fetches into tuples or models.

Nearly every row is just as it was a tap ago, so its Python values are remembered by what the database gave.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models

from campaign.models.stored import as_stored

Raw = tuple[Any, ...]

MOST_BYTES = 16_000_000
BYTES_A_VALUE = 120


class _Remembered(dict[tuple["Reader", Raw], Any]):
    """It starts afresh when it is full, which makes a look-up quicker than any order of use would."""

    size = 0

    def __missing__(self, key: tuple["Reader", Raw]) -> Any:
        reader, raw = key
        self.size += sum(BYTES_A_VALUE + (len(value) if isinstance(value, str | bytes) else 0) for value in raw)
        if self.size > MOST_BYTES:
            self.clear()
            self.size = 0
        self[key] = read = reader.convert(raw)
        return read


_remembered = _Remembered()


class Reader:
    def __init__(self, compiler: Any) -> None:
        self._converters = compiler.get_converters([column[0] for column in compiler.select])
        self._shape = None if compiler.query.values_select else _Shape(compiler.klass_info, compiler.select)
        if not self._shape and any(isinstance(each[0].output_field, models.JSONField) for each in compiler.select):
            raise TypeError("Tuples are shared between requests, so they cannot hold JSON. Cast it to text.")

    def read(self, fetched: Sequence[Raw]) -> list[Any]:
        known = [_remembered[self, raw] for raw in fetched]
        return list(map(self._shape.make, known)) if self._shape else known

    def convert(self, raw: Raw) -> Any:
        values = list(raw)
        for place, (converters, expression) in self._converters.items():
            for convert in converters:
                values[place] = convert(values[place], expression, connection)
        return self._shape.share_out(values) if self._shape else tuple(values)


# A row's own fields, and then the same for each row that came with it, or None where there was none.
Fielded = tuple[dict[str, Any], list[Any]]


class _Shape:
    """A model's columns in a query, and those of the models that `select_related` brings with it."""

    def __init__(self, info: Mapping[str, Any], select: Sequence[Any]) -> None:
        self._model: type[models.Model] = info["model"]
        self._places = {select[place][0].target.attname: place for place in info["select_fields"]}
        self._related = [
            (_Shape(each, select), each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", ())
        ]

    def share_out(self, values: Sequence[Any]) -> Fielded | None:
        fields = {name: values[place] for name, place in self._places.items()}
        return None if fields["id"] is None else (fields, [shape.share_out(values) for shape, *_ in self._related])

    def make(self, fielded: Fielded) -> models.Model:
        fields, others = fielded
        row = as_stored(self._model, fields)
        for (shape, attach, attach_back), other in zip(self._related, others, strict=True) if others else ():
            attach(row, related := shape.make(other) if other else None)
            if related:
                attach_back(related, row)
        return row
