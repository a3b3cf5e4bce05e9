"""Add what agents need for real speech."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _extend_the_write_rule()
    _add_model_stops()
    _add_choices_and_who_owes_a_task()
    _remember_what_was_erased()


def downgrade() -> None:
    op.drop_table("erased_events")
    op.drop_column("deals", "erased")
    op.drop_column("tasks", "owed_by_name")
    op.drop_column("tasks", "owed_by")
    op.drop_column("field_values", "choices_key")
    op.drop_column("field_definitions", "allows_unlisted")
    op.drop_column("places", "first_failed_at")
    op.drop_table("model_stops")
    op.drop_column("playbooks", "layout_revision")
    op.drop_column("field_definitions", "revision")
    op.drop_column("tasks", "undone_at_event")
    op.drop_column("proposals", "buyer_said_otherwise")
    op.drop_column("field_values", "signal_by_person")


def _extend_the_write_rule() -> None:
    for table, name in (("field_values", "signal_by_person"), ("proposals", "buyer_said_otherwise")):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    for table, name in (("field_definitions", "revision"), ("playbooks", "layout_revision")):
        op.add_column(table, sa.Column(name, sa.BigInteger(), nullable=False, server_default="1"))
    op.add_column("tasks", sa.Column("undone_at_event", sa.BigInteger(), nullable=True))
    # Proposals used to stay open when their field changed, though nobody could then accept them.
    op.execute(
        """UPDATE proposals SET status = 'REPLACED' WHERE status = 'OPEN' AND coalesce(replaces, 'null') <> coalesce(
            (SELECT value FROM field_values WHERE deal_id = proposals.deal_id AND key = proposals.key), 'null')"""
    )


def _add_model_stops() -> None:
    op.create_table(
        "model_stops",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("model", TEXT, nullable=False),
        sa.Column("cause", TEXT, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("next_try_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("trials", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("workspace_id", "model", name=op.f("pk_model_stops")),
    )
    op.add_column("places", sa.Column("first_failed_at", sa.DateTime(timezone=True), nullable=True))


def _add_choices_and_who_owes_a_task() -> None:
    op.add_column(
        "field_definitions",
        sa.Column("allows_unlisted", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("field_values", sa.Column("choices_key", TEXT, nullable=True))
    op.add_column("tasks", sa.Column("owed_by", TEXT, nullable=True))
    op.add_column("tasks", sa.Column("owed_by_name", TEXT, nullable=True))


def _remember_what_was_erased() -> None:
    op.add_column("deals", sa.Column("erased", sa.Text(), nullable=False, server_default="[]"))
    op.create_table(
        "erased_events",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("digest", TEXT, nullable=False),
        sa.Column("erased_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_erased_events")),
    )
