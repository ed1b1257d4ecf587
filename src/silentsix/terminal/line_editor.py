"""Gathers key presses into a line."""

from prompt_toolkit.keys import Keys

from silentsix.terminal.orders import QuitError

MAX_LINE = 200


class LineEditor:
    def __init__(self) -> None:
        self.line = ""

    def check_for_leaving(self, key: str) -> None:
        if key == Keys.ControlC:
            raise KeyboardInterrupt
        # Ctrl-Z is the end of input on Windows.
        if key in (Keys.ControlD, Keys.ControlZ):
            self.hang_up()

    def hang_up(self) -> None:
        raise QuitError

    def press(self, key: str) -> str | None:
        """The line, if this key has finished it."""
        line = self.line
        match key:
            case Keys.ControlM | Keys.ControlJ:
                self.line = ""
                return line
            case Keys.Backspace:
                self.line = line[:-1]
            case Keys.ControlW:
                self.line = line[: line.rstrip().rfind(" ") + 1]
            case Keys.ControlU:
                self.line = ""
            case _ if not isinstance(key, Keys):
                self.line = (line + key)[:MAX_LINE]
        return None
