"""Column types that read and write the domain's values, the same on both databases."""

from datetime import UTC, date, datetime
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import msgspec
import sqlalchemy as sa
from sqlalchemy.types import TypeDecorator, TypeEngine

from domain.changes import Entity

# Byte order, as in SQLite, so that both databases sort and page alike.
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

_ENTITIES: dict[str, type] = {entity.__name__: entity for entity in get_args(Entity)}


class Moment(TypeDecorator[datetime]):
    """SQLite keeps no offset, so times go in as UTC."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Choice(TypeDecorator[StrEnum]):
    impl = TEXT
    cache_ok = True

    def __init__(self, enum: type[StrEnum]) -> None:
        super().__init__()
        self.enum = enum

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> StrEnum | None:
        return None if value is None else self.enum(value)


class Packed(TypeDecorator[Any]):
    """Any other value, as JSON text."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._decode = msgspec.json.Decoder(shape).decode

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else self._decode(value)


class PackedEntity(TypeDecorator[Entity]):
    """A change's before or after, as JSON with the name of its type."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Entity | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else msgspec.json.encode((type(value).__name__, value)).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        if value is None:
            return None
        name, packed = msgspec.json.decode(value, type=tuple[str, msgspec.Raw])
        return msgspec.json.decode(packed, type=_ENTITIES[name])


_PLAIN: dict[Any, TypeEngine[Any]] = {
    str: TEXT,
    int: sa.BigInteger(),
    float: sa.Double(),
    bool: sa.Boolean(),
    date: sa.Date(),
    datetime: Moment(),
}


def column_for(name: str, hint: Any) -> sa.Column[Any]:
    options = get_args(hint) if get_origin(hint) is UnionType else (hint,)
    first, *others = (option for option in options if option is not NoneType)
    type_: TypeEngine[Any]
    if hint == Entity | None:
        type_ = PackedEntity()
    elif not others and first in _PLAIN:
        type_ = _PLAIN[first]
    elif not others and isinstance(first, type) and issubclass(first, StrEnum):
        type_ = Choice(first)
    else:
        type_ = Packed(hint)
    return sa.Column(name, type_, nullable=NoneType in options)
