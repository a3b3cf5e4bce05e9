"""Telling a database that is down, busy or full from a mistake of ours."""

import sqlite3

import sqlalchemy as sa

# PostgreSQL's classes of state: connection, rollback, resources, shutdown and I/O.
_PASSING_STATES = ("08", "40", "53", "57", "58")


def _is_drivers(error: BaseException) -> bool:
    """Prepared statements raise the driver's own errors."""
    import asyncpg

    passing = isinstance(error, sqlite3.OperationalError | asyncpg.InterfaceError)
    return passing and not isinstance(error, ValueError)


def is_passing(error: BaseException) -> bool:
    cause = error.orig if isinstance(error, sa.exc.DBAPIError) else error
    return (
        isinstance(error, OSError | sa.exc.OperationalError | sa.exc.InterfaceError | sa.exc.TimeoutError)
        or _is_drivers(error)
        or getattr(error, "connection_invalidated", False)
        or str(getattr(cause, "sqlstate", "")).startswith(_PASSING_STATES)
    )
