"""The instruction of an RTF field, which tells what it shows if no result is stored."""

from reader.formats.word.symbols import tick_box

_TICK_BOX = 1
_UNSET = 25  # as the choice: the field's default holds


class RtfField:
    def __init__(self) -> None:
        self._texts = [""]  # its code, then each entry of a drop-down
        self._settings: dict[str, int] = {}

    @property
    def code(self) -> str:
        return self._texts[0]

    def text(self, text: str) -> None:
        self._texts[-1] += text

    def control(self, word: str, number: str) -> None:
        if word == "ffl":
            self._texts.append("")
        elif number:
            self._settings[word] = int(number)

    def chosen(self) -> str:
        """What a tick box or a drop-down shows; nothing for another field."""
        choice = self._settings.get("ffres", _UNSET)
        if choice == _UNSET:
            choice = self._settings.get("ffdefres", 0)
        if self._settings.get("fftype") == _TICK_BOX:
            return tick_box(choice)
        return dict(enumerate(self._texts[1:])).get(choice, "")
