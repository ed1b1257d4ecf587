"""How much a table or a server will take. docs/hosting.md explains each limit.

This stands outside both packages so that the command line can name the limits without loading them.
"""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    # One table.
    name_length: int = 24
    round_moves: int = 5000
    watchers: int = 50
    tabs: int = 8

    # One socket or request.
    message_bytes: int = 4096
    messages_per_second: int = 20
    record_bytes: int = 1_000_000
    patience_seconds: int = 15

    # One address, which may be a whole school.
    sockets_per_address: int = 2000
    requests_per_second: int = 200
    new_tables_per_minute: int = 120
    wrong_guesses_per_hour: int = 300

    # The whole server.
    sockets: int = 10_000
    tables: int = 1_000_000
