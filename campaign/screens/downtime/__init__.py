"""The downtime page and its dialogs."""
