"""The app between browsers on separate networks. `scripts/far-table` runs it."""
