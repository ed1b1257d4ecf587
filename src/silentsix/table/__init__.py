"""A live table: seats, pace, talk and races. It does no I/O, and is told the time."""

from silentsix.table.change import Dealer, Effects, Think
from silentsix.table.refusal import RefusalError
from silentsix.table.table import Table

__all__ = ["Dealer", "Effects", "RefusalError", "Table", "Think"]
