"""Cuts a transcript's lines into turns. Words go to a speaker only where the layout shows that they are theirs."""

import re
from dataclasses import dataclass, field

from app.formats.calls.layouts import CLOCK, TIME, Labels, starts_like_a_turn
from app.formats.calls.sections import is_about_the_file, is_section_heading
from app.formats.calls.speakers import Turn, could_be_name, ends_sentence, is_heading

_NOT_SPEECH = re.compile(
    r"[-=_*]{3,}|```\w{0,12}|.{1,80} (?:started|stopped) transcription"
    r"|.{1,80} hat die Transkription (?:gestartet|beendet)|.{1,80} a (?:commencé|arrêté) la transcription"
    r"|Transcribed by \S+|This editable transcript was computer generated.*"
    r"|(?:Chat with|View|Open) (?:this |the )?(?:meeting |call |full )?(?:transcript|recording): https?://\S+"
)
_BARE_TIME = re.compile(rf"[#* ]{{0,5}}{TIME}:?\*{{0,2}}")
_ENDED = re.compile(rf"\W{{0,4}}(?:Transcription|Meeting) ended after {CLOCK}")
_NARROWEST_WRAP = 60


@dataclass(slots=True)
class Speech:
    turns: list[Turn]
    first: int  # the line on which it begins
    below: list[str]  # the sections that interrupt or follow it, such as a summary
    loose: int  # how many lines or paragraphs name no speaker, which a note has more of than a call


def read_speech(lines: list[str], labels: Labels, is_marked: bool) -> Speech:
    """Reads the turns. `is_marked` says that a `Transcript` line stands above these lines."""
    return _Reader(lines, labels, is_marked).read()


@dataclass(slots=True)
class _Reader:
    lines: list[str]
    labels: Labels
    is_marked: bool
    turns: list[tuple[str, list[str]]] = field(default_factory=list)
    # The file's habits, which its sure labels show.
    names_above: bool = False  # a label has a line to itself
    spaced: bool = False  # an empty line stands before each label
    has_paragraphs: bool = False  # turns often have several
    width: int = 0  # at which its lines are wrapped, or 0

    def read(self) -> Speech:
        lines, is_timed = self.lines, self.labels.layout.is_timed
        self._learn_habits()
        speech = Speech([], len(lines), [], 0)
        section: int | None = None  # how many lines of a summary or of notes have been passed
        for at, line in enumerate(lines):
            if not line and section is None:
                continue
            if _ENDED.match(line):
                break
            label, text = self.labels.found.get(at, ("", line))
            is_sure = at in self.labels.sure
            if is_section_heading(line) and not self._awaits_words():
                section = int(bool(label and text))
                speech.loose += bool(section and self.turns and not self.is_marked)
            elif section is not None and not (is_timed and label and could_be_name(label)):
                # One above the call ends with its paragraph. One below it runs to the end of the file.
                section = section + bool(line) if line or self.turns or not section else None
                speech.loose += bool(line and self.turns and not self.is_marked and section == 1)
            elif len(line) < 200 and _NOT_SPEECH.fullmatch(line):
                continue
            elif label and self._is_label(at, label, is_sure):
                speech.first, section = min(speech.first, at), None
                speech.loose += not is_sure and not is_timed and len(label.split()) > 3 and not self.is_marked
                self.turns.append((label, [text] if text else []))
            elif self.turns:
                speech.loose += not is_timed and self._is_loose(at, label)
                self._add_unlabelled(at)
            elif label and is_heading(label):
                speech.loose += not is_about_the_file(label)
            if section is not None and self.turns:
                speech.below.append(line)
        speech.turns = [(label, " ".join(texts)) for label, texts in self.turns]
        return speech

    def _learn_habits(self) -> None:
        lines, sure = self.lines, sorted(self.labels.sure)
        self.names_above = sum(not self.labels.found[at][1] for at in sure) * 2 > len(sure)
        self.spaced = len(sure) > 1 and all(not lines[at - 1] for at in sure[1:])
        within = range(sure[0] + 2, sure[-1]) if sure else range(0)
        unlabelled = [at for at in within if lines[at] and at not in self.labels.found]
        openers = [at for at in unlabelled if not lines[at - 1] and at - 2 not in self.labels.found]
        self.has_paragraphs = sum(not _BARE_TIME.fullmatch(lines[at]) for at in openers) > 2
        broken = [len(lines[at - 1]) for at in unlabelled if self._breaks_a_sentence(at)]
        self.width = max(broken) if len(broken) > 1 else 0

    def _awaits_words(self) -> bool:
        return bool(self.turns) and bool(self.turns[-1][0]) and not self.turns[-1][1]

    def _is_label(self, at: int, label: str, is_sure: bool) -> bool:
        """Tells whether a line that has the shape of the file's labels also stands in their place."""
        is_first = not self.turns and not self.labels.layout.is_timed
        if is_first and is_about_the_file(label):
            return False
        if is_sure:
            return not (self.names_above and self._awaits_words() and self.labels.found[at][1])
        if not could_be_name(label) or self._awaits_words():
            return False
        if self.names_above and self.labels.found[at][1]:
            return False
        if not self.turns:  # the lines at the top have colons too, but speech does not go on from them
            following = next((one for one in range(at + 1, len(self.lines)) if self.lines[one]), at)
            is_apart = not self.spaced and following > at + 1
            return self.is_marked or self.names_above or (following in self.labels.found and not is_apart)
        return not self._is_inside_a_turn(at)

    def _is_inside_a_turn(self, at: int) -> bool:
        """Tells whether the line is plainly a wrapped one, where no label would stand."""
        if self.spaced:
            return bool(self.lines[at - 1])
        return bool(self.width) and self._is_full(at) and not ends_sentence(self.lines[at - 1])

    def _is_loose(self, at: int, label: str) -> bool:
        if label and is_heading(label):  # "Note: seemed unsure" is the note-taker's
            return True
        is_apart = not self.lines[at - 1] or self.lines[at].startswith(("- ", "* ", "#"))
        return is_apart and not self._awaits_words() and not _BARE_TIME.fullmatch(self.lines[at])

    def _add_unlabelled(self, at: int) -> None:
        line = self.lines[at]
        if _BARE_TIME.fullmatch(line) and not (self._awaits_words() and not self._is_followed(at)):
            # Otter gives the time alone when it does not know who speaks. Rev brackets it when the same goes on.
            if not self._awaits_words():
                self.turns.append((self.turns[-1][0] if line.startswith("(") else "", []))
        elif self._goes_on(at):
            self.turns[-1][1].append(line)
        else:
            self.turns.append(("", [line]))

    def _is_followed(self, at: int) -> bool:
        return at + 1 < len(self.lines) and bool(self.lines[at + 1]) and at + 1 not in self.labels.found

    def _goes_on(self, at: int) -> bool:
        """Tells whether a line without a label is shown to belong to the turn above it."""
        line, is_close = self.lines[at], bool(self.lines[at - 1])
        if self._awaits_words():
            return True
        if at in self.labels.found:
            label = self.labels.found[at][0]
            return self._is_inside_a_turn(at) and not (
                is_heading(label) and ends_sentence(self.lines[at - 1])
            )
        if self.names_above and is_close:
            return self.spaced or not starts_like_a_turn(line)
        if starts_like_a_turn(line):
            return False
        if not is_close:
            return self.names_above and self.has_paragraphs
        return self.spaced or self._breaks_a_sentence(at) or (bool(self.width) and self._is_full(at))

    def _breaks_a_sentence(self, at: int) -> bool:
        above = self.lines[at - 1]
        is_open = bool(above) and not ends_sentence(above)
        return is_open and (self.lines[at][0].islower() or len(above) >= _NARROWEST_WRAP)

    def _is_full(self, at: int) -> bool:
        """Tells whether the line above had no room for this one's first word."""
        return len(self.lines[at - 1]) + 1 + len(self.lines[at].split(maxsplit=1)[0]) > self.width * 0.9
