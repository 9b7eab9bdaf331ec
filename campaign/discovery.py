"""Subjects register their models, actions, forms and views by being imported, so no list of them is kept."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def import_all(package: str) -> list[ModuleType]:
    return [import_module(found.name) for found in walk_packages(import_module(package).__path__, f"{package}.")]
