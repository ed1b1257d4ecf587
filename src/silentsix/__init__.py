"""Silent Six, a card game of the Crazy Eights family in which talk matters."""
