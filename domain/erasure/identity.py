"""Telling who is the person to be erased, and where a text names them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from domain.deals.deals import Deal
from domain.erasure.redaction import Finder, Span, Word, plain, plain_words, words_in
from domain.people.domains import company_domain, is_at
from domain.people.erasures import Erasure
from domain.people.people import Contact, Person, name_key
from domain.timeline.events import Event, EventKind

# Names that are everyday words too. Alone, they count only with a capital.
_EVERYDAY = plain_words(
    "an april art august best bill black brown case chase close cook dawn day dean do faith field frank "
    "grace grant green guy hall he hill hope joy june king lane law long low major march mark max may "
    "miles page park pat price ray read rich rob rose sale sales so summer support team to ward west white "
    "will wood young"
)
_MONTHS = plain_words("march april may june august")
_BEFORE_A_MONTH = plain_words("in by of until before after since early late mid end next last this on")
_PARTICLES = frozenset(plain_words("al bin da de del der di dr du el la le mr mrs ms prof van von"))
_UMLAUTS = (("a", "ae"), ("o", "oe"), ("u", "ue"))
_ONE_SPELLING = re.compile(r"[^aou ]+[aou]?")  # an "e" may follow those vowels, but nothing else varies
_WITHIN_A_NAME = re.compile(r"(?:[\s>,.'\u2019*_+-]|\\[nrt]|%20|&nbsp;){0,6}")
_IN_AN_ADDRESS = re.compile(r"[\w.+-]{0,64}@|\.[a-z]{2,}\b")


def _spelling(word: str) -> str:
    """Gives one spelling for "müller" and "mueller", once accents are gone."""
    for letter, written_out in _UMLAUTS:
        word = word.replace(written_out, letter)
    return word


def _spellings(name: str) -> tuple[str, ...]:
    return tuple(map(_spelling, plain_words(name)))


class Identity:
    """The person as one deal, or one waiting event, knows them.

    With `by_name`, their full name means them. With `by_part`, so does their first or last name alone, unless
    one of the `people` there, or the company, has it too.
    """

    def __init__(
        self,
        erasure: Erasure,
        *,
        by_name: bool,
        by_part: bool = False,
        people: Collection[Person] = (),
        company: str = "",
    ) -> None:
        self._erasure = erasure
        patterns = [*map(_address_pattern, erasure.addresses), *erasure.person_ids]
        self._address = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
        names = [words for words in map(_spellings, erasure.names) if words] if by_name else []
        # Their full name, in each order in which it is written.
        self._full = {form for words in names if len(words) > 1 for form in _forms(words)}
        self._lengths = sorted({len(form) for form in self._full}, reverse=True)
        # With a namesake here, a speaker who has only the name could be either.
        namesakes = [one for one in people if one.email and not self._is_known(one) and self.is_named(one)]
        self._is_ambiguous = bool(namesakes)
        # The single names that are theirs alone.
        parts = {word for words in names for word in words if len(word) > 1} - _PARTICLES
        others = [one for one in people if not self._is_known(one) and not self._could_be(one, parts)]
        taken = {word for one in (*others, *namesakes) for word in _spellings(one.name or "")}
        self._parts = parts - taken - set(_spellings(company)) if by_part else set()
        self._others_addresses = [one.email for one in namesakes if one.email]

    @property
    def finders(self) -> tuple[Finder, ...]:
        return self.find_addresses, self.find_names, self.find_parts

    def is_named(self, person: Person) -> bool:
        """Says whether someone has the person's full name, whoever they are."""
        words = _spellings(name_key(person.name or ""))
        return len(words) > 1 and (words in self._full or (words[0], words[-1]) in self._full)

    def matches(self, person: Person) -> bool:
        if self._is_known(person):
            return True
        return not self._is_ambiguous and self._could_be(person, self._parts)

    def wrote(self, event: Event) -> bool:
        """Says whether all of an event's words are the person's, so that the whole of it must go."""
        authors = [passage.author for passage in event.passages] or event.participants[:1]
        is_sent = bool(event.passages) or event.kind in (EventKind.EMAIL, EventKind.CALENDAR)
        return is_sent and bool(authors) and all(map(self.matches, authors))

    def is_in_id(self, id: str) -> bool:
        """Says whether another system's id, such as a Message-ID, spells out the person's address or name."""
        text = plain(id).replace("%40", "@")
        if any(plain(address) in text for address in self._erasure.addresses):
            return True
        letters = _spelling(re.sub(r"[\W_]", "", text))
        return any(len(joined := "".join(form)) > 6 and joined in letters for form in self._full)

    def find_addresses(self, text: str, _words: Sequence[Word] = ()) -> Iterator[Span]:
        """Finds their addresses, and their ids, which are digests of those."""
        return (match.span() for match in self._address.finditer(text))

    def find_names(self, text: str, words: Sequence[Word]) -> Iterator[Span]:
        """Finds the full name, in either order, with or without a middle name or an initial."""
        spelled = [_spelling(word.plain) for word in words] if self._full else []
        starts = {form[0] for form in self._full}
        for at in (at for at, word in enumerate(spelled) if word in starts):
            for length in (*self._lengths, 3):
                run, found = words[at : at + length], tuple(spelled[at : at + length])
                has_initial = len(found) == 3 and len(found[1]) == 1 and found[::2] in self._full
                if (found in self._full or has_initial) and self._is_one_name(text, run):
                    yield run[0].start, run[-1].end

    def find_parts(self, text: str, words: Sequence[Word]) -> Iterator[Span]:
        """Finds the first or last name alone."""
        for at, word in enumerate(words if self._parts else ()):
            if _spelling(word.plain) not in self._parts:
                continue
            if _IN_AN_ADDRESS.match(text, word.end) or text[word.start - 1 : word.start] == "@":
                continue
            if word.plain not in _EVERYDAY or _is_used_as_a_name(text, words, at):
                yield word.start, word.end

    def _is_known(self, person: Person) -> bool:
        if isinstance(person, Contact) and person.person_id in self._erasure.person_ids:
            return True
        return person.email in self._erasure.addresses

    def _could_be(self, person: Person, parts: Collection[str]) -> bool:
        """Says whether someone with no address has the person's name or a part of it, such as "Dana R."."""
        words = _spellings(re.sub(r" ?[(\[|].*", "", person.name or ""))
        initials = {word[0] for form in self._full for word in form}
        is_part = bool(words) and words[0] in parts and all(w in parts or w in initials for w in words)
        return not person.email and (self.is_named(person) or is_part)

    def _is_one_name(self, text: str, run: Sequence[Word]) -> bool:
        gaps = (text[one.end : following.start] for one, following in pairwise(run))
        around = text[max(run[0].start - 64, 0) : run[-1].end + 255].lower()
        is_anothers = text[run[-1].end : run[-1].end + 1] == "@" and any(
            address in around for address in self._others_addresses
        )
        return all(map(_WITHIN_A_NAME.fullmatch, gaps)) and not is_anothers


def on_deal(erasure: Erasure, deal: Deal, people: Collection[Person], has_address: bool) -> Identity:
    """Returns how to recognise the person on a deal. `has_address` says whether any of its text holds theirs."""
    is_own = deal.id in erasure.deal_ids
    named = Identity(erasure, by_name=True)
    if not (is_own or has_address):
        by_name = not erasure.has_namesake and not any(map(named.is_named, people))
        return Identity(erasure, by_name=by_name, people=people)
    # A company that is called after its founder keeps its name, but "Dana's renewal" does not.
    first_names = {words[0] for words in map(_spellings, erasure.names) if words}
    titles = [deal.name, *([deal.account.name] if deal.account else [])]
    company = [
        word for title in titles for word in _without_full_name(title, named) if word not in first_names
    ]
    return Identity(erasure, by_name=True, by_part=is_own, people=people, company=" ".join(company))


def in_inbox(erasure: Erasure, event: Event, has_address: bool) -> Identity:
    """Returns how to recognise the person in a waiting event."""
    people = event.participants
    # A call may name them without their address, beside colleagues who have theirs.
    domains = tuple(filter(None, map(company_domain, erasure.addresses)))
    by_name = has_address or any(is_at(one.email, domains) for one in people) or not erasure.has_namesake
    took_part = any(map(Identity(erasure, by_name=by_name, people=people).matches, people))
    return Identity(erasure, by_name=by_name, by_part=took_part, people=people)


def holds_address(erasure: Erasure, records: Iterable[object]) -> bool:
    identity = Identity(erasure, by_name=False)
    return any(any(identity.find_addresses(repr(record))) for record in records)


def mention_test(erasure: Erasure) -> Callable[[str], bool]:
    """Makes a quick test of whether a text holds the person's address, id or full name. It errs towards yes."""
    needles = [
        *(_spelling(plain(address)).split("@") for address in erasure.addresses),
        *([_spelling(id)] for id in erasure.person_ids),
        *((words[0], words[-1]) for words in map(_spellings, erasure.names) if len(words) > 1),
    ]
    # Respelling all of a workspace's text is slow, so a text must first hold a stretch that has one spelling only.
    clues = {max(_ONE_SPELLING.findall(" ".join(needle)), key=len, default="") for needle in needles}

    def may_mention(text: str) -> bool:
        text = plain(text)
        if not any(clue in text for clue in clues):
            return False
        spelled = _spelling(text)
        return any(all(part in spelled for part in needle) for needle in needles)

    return may_mention


def people_in(deals: Iterable[Deal], events: Iterable[Event]) -> set[Person]:
    contacts = (contact for deal in deals for contact in deal.contacts)
    return {*contacts, *(person for event in events for person in event.participants)}


def _address_pattern(address: str) -> str:
    """Matches an address, also with a +tag, but not as the end of a longer one."""
    local, _, domain = address.rpartition("@")
    start = r"(?:(?<=\\[nrt])|(?<=\\u00..)|(?<=%[23].)|(?<![^\W_])(?<![^\W_][._+-]))"
    at = r"(?:\+[\w.-]+)?(?:@|%40|\\u0040)"
    return rf"{start}{re.escape(local)}{at}{re.escape(domain)}(?![^\W_]|-\w|\.(?-i:[a-z]{{2,3}})\b)"


def _forms(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    first, last = words[0], words[-1]
    forms = {words, (first, last), (last, first), (last, *words[:-1]), (*words[1:], first)}
    return forms | ({(first + last,)} if len(first + last) > 6 else set())


def _without_full_name(title: str, named: Identity) -> list[str]:
    words = words_in(title)
    spans = list(named.find_names(title, words))
    return [_spelling(one.plain) for one in words if not any(a <= one.start < b for a, b in spans)]


def _is_used_as_a_name(text: str, words: Sequence[Word], at: int) -> bool:
    word = words[at]
    before, after = (words[at - 1].plain if at else ""), "".join(one.plain for one in words[at + 1 : at + 2])
    if word.plain in _MONTHS and (before in _BEFORE_A_MONTH or before[:1].isdigit() or after[:1].isdigit()):
        return False
    is_a_verb = after in ("i", "we", "you", "they", "it", "the", "this", "that", "be")  # as in "Will you"
    return text[word.start].isupper() and not (is_a_verb and text[word.end : word.end + 1] == " ")
