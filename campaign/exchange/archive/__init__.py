"""A whole campaign as one file, out and back. docs/formats.md describes it."""
