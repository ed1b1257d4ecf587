"""A real package, or the `tests` that Pgx installs would take its place in the benchmarks."""
