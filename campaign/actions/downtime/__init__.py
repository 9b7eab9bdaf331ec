"""The weeks between adventures."""
