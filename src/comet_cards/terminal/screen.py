"""The screen: colours, pauses, and pages that leave nothing in the scroll-back."""

import re
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.control import Control
from rich.text import Text

from comet_cards.game import COMET
from comet_cards.game.text import ENGLISH, Catalogue, translate
from comet_cards.terminal import keyboard

_CARD_STYLES = {r"\b(10|\w)[♦♥]|[♦♥](10|\w)\b": "bold red", r"\b(10|\w)[♣♠]|[♣♠](10|\w)\b": "bold"}
_ROOM_TO_TYPE = 10
_ERASE_FROM_TOP = "\x1b[H\x1b[J"


class Screen:
    """Whatever it is given to say, it says in its catalogue's language."""

    def __init__(self, console: Console, catalogue: Catalogue = ENGLISH) -> None:
        self._console, self.catalogue = console, catalogue
        self._styles = _CARD_STYLES | {rf"\b{re.escape(self.words(COMET.symbol))}\b": "bold magenta"}
        self._pages: list[list[Text]] = []
        self.is_live = console.file.isatty()
        self._plain = console.no_color or console.color_system is None
        self._can_erase = self.is_live and console.is_terminal and not console.is_dumb_terminal

    @property
    def on_page(self) -> bool:
        return self._can_erase and bool(self._pages)

    @property
    def width(self) -> int:
        return max(20, min(self._console.width, 80) - 1)

    def words(self, text: str) -> str:
        """`text` in the screen's language, for lining up in columns."""
        return translate(text, self.catalogue)

    def capitalised(self, text: str) -> str:
        words = self.words(text)
        return words[:1].upper() + words[1:]

    def say(self, *lines: str, style: str = "", indent: int = 0) -> None:
        """Print lines, wrapped to the screen, with the cards in their colours."""
        width = self.width
        for line in lines or ("",):
            text = self._styled(self.words(line), style)
            hang = 2 if indent else 0
            fits = text.cell_len + indent <= width
            for number, row in enumerate([text] if fits else text.wrap(self._console, width - indent - hang)):
                row.rstrip()
                self._print(Text(" " * (indent + (hang if number else 0))) + row)

    def heading(self, title: str) -> None:
        self.say()
        self.say(title, style="bold cyan")

    def say_whole(self, line: str) -> None:
        """Print a line that will be copied, and so must not be broken."""
        self._print(Text("".join(letter if letter.isprintable() else "?" for letter in line)))

    def read(self, question: str, words: Collection[str] = (), *, remember: bool = False) -> str:
        """Ask for a line. At a terminal, Tab completes `words`, and with `remember`, Up brings the line back later."""
        question = self.words(question)
        if cell_len(question) > self.width - _ROOM_TO_TYPE:
            self.say(question, style="bold")
            question = ""
        prompt = self._styled(f"{question} > ".lstrip(), "bold")
        try:
            if self.is_live and keyboard.has_editor():
                with self._console.capture() as styled:
                    self._console.print(prompt, end="", soft_wrap=True)
                return keyboard.edit_line(styled.get(), words, remember=remember)
            self._console.print(prompt, end="", soft_wrap=True)
            line = keyboard.read_line()
        except (EOFError, KeyboardInterrupt):
            self._console.print()
            raise
        if not (self.is_live and keyboard.is_live()):
            self._console.print()
        return line

    @contextmanager
    def beat(self, seconds: float) -> Iterator[None]:
        """Make the work inside last `seconds`, however little it was. Only a terminal waits."""
        end = time.monotonic() + seconds
        yield
        if self.is_live:
            time.sleep(max(0.0, end - time.monotonic()))

    @contextmanager
    def page(self, *, wanted: bool = True) -> Iterator[None]:
        """A page on the terminal's alternate screen, which is erased afterwards and never scrolls back."""
        if not wanted:
            yield
            return
        self._pages.append([])
        try:
            if len(self._pages) == 1:
                self._switch(alternate=True)
            self._erase()
            yield
        finally:
            self._erase()
            self._pages.pop()
            if self._pages:
                self._repaint()
            else:
                self._switch(alternate=False)

    @contextmanager
    def off_page(self) -> Iterator[None]:
        """Step back to the ordinary screen, for something long that anyone may read."""
        pages, self._pages = self._pages, []
        self._erase()
        self._switch(alternate=False)
        try:
            yield
        finally:
            self._pages = pages
            self._switch(alternate=True)
        self._erase()
        self._repaint()

    def wipe_page(self) -> None:
        if self.on_page:
            self._pages[-1].clear()
            self._erase()

    def _styled(self, line: str, style: str) -> Text:
        if self._plain:
            return Text(line)
        text = Text(line, style=style)
        for pattern, card_style in self._styles.items():
            text.highlight_regex(pattern, card_style)
        return text

    def _print(self, row: Text) -> None:
        if self.on_page:
            self._pages[-1].append(row)
        if self._plain:
            print(row.plain, file=self._console.file, flush=True)
        else:
            self._console.print(row, soft_wrap=True)

    def _repaint(self) -> None:
        for row in self._pages[-1]:
            self._console.print(row, soft_wrap=True)

    def _switch(self, *, alternate: bool) -> None:
        if self._can_erase:
            self._console.set_alt_screen(alternate)

    def _erase(self) -> None:
        if not self._can_erase:
            if self.is_live:
                self._console.line(self._console.height)
        elif self._console.legacy_windows:
            self._console.control(Control.home())
            self._console.out((" " * self._console.width + "\n") * (self._console.height - 1), end="")
            self._console.control(Control.home())
        else:
            # Not "clear screen", which some terminals obey by pushing the page into the scroll-back.
            self._console.file.write(_ERASE_FROM_TOP)
            self._console.file.flush()
