"""Makes a model of a stored row without `__init__`, which is slow, and whose defaults and signals it has no use for."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState

Model = TypeVar("Model", bound=models.Model)


def as_stored(model: type[Model], fields: dict[str, Any]) -> Model:
    """The row keeps `fields` as `_stored`. Nothing that is done to it changes them, so rows may share them."""
    row = model.__new__(model)
    row.__dict__ = own = fields.copy()
    for name in _json_fields(model):
        if name in own:
            own[name] = unshared(own[name])
    state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    own["_state"], own["_stored"] = state, fields
    return row


def unshared(value: Any) -> Any:
    """A copy that later changes to a JSON field's value cannot reach."""
    if type(value) is list:
        return [unshared(each) for each in value] if value else []
    return {key: unshared(each) for key, each in value.items()} if type(value) is dict else value


@cache
def _json_fields(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if isinstance(field, models.JSONField)]
