"""Add what agents need for real speech."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _extend_the_write_rule()


def downgrade() -> None:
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
