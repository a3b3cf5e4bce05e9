"""What the local engine looks for in a field."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cues:
    phrases: tuple[str, ...] = ()
