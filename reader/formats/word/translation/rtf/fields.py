"""The instruction of an RTF field, which tells what it shows if no result is stored."""

from reader.formats.word.translation.forms import UNSET, chosen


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

    def shown(self) -> str:
        """What a tick box or a drop-down shows; nothing for another field."""
        stated = {"fftype": 0, "ffres": UNSET, "ffdefres": 0} | self._settings
        return chosen(stated["fftype"], stated["ffres"], stated["ffdefres"], self._texts[1:])
