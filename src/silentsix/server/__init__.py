"""Serves tables to browsers: Starlette on uvicorn, with SQLite underneath."""
