"""The notebook and the search."""
