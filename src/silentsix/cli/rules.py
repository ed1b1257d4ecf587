"""`silentsix rules`."""


def rules() -> None:
    """Show how to play."""
    from rich.console import Console

    from silentsix.terminal.manual import how_to_play

    Console().print(how_to_play())
