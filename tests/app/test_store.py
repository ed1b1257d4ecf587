import pytest

from silentsix.limits import Limits
from silentsix.table import Dealer
from tests.app.paging import in_a_loop
from tests.host.stores import InIndexedDb
from tests.host.test_storage import alone


@in_a_loop
async def test_a_table_is_never_made_from_anothers_journal_or_an_old_one():
    host = await (keeper := InIndexedDb()).start()
    first, second = await alone(keeper, moves=2), await alone(keeper, moves=4)

    def load(player):
        return host.storage.load(player.code, Dealer(), Limits()).state

    await keeper.fetch(second.code)
    assert load(second).game == second.session.room.table.state.game
    with pytest.raises(KeyError, match=f"journal/{first.code}"):
        load(first)
    second.play(1)
    with pytest.raises(KeyError, match=f"journal/{second.code}"):
        load(second)
