"""A live table: seats, pace, talk and races. It does no I/O, and is told the time."""

from silentsix.table.change import Dealer, Effects, Think
from silentsix.table.refusal import RefusalError
from silentsix.table.table import Arrived, Departed, Message, Request, Table, Thought, Wake

__all__ = [
    "Arrived",
    "Dealer",
    "Departed",
    "Effects",
    "Message",
    "RefusalError",
    "Request",
    "Table",
    "Think",
    "Thought",
    "Wake",
]
