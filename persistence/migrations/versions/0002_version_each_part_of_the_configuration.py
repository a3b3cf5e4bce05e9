"""Version each part of the configuration."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "config_parts",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("part", TEXT, nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("workspace_id", "part", name=op.f("pk_config_parts")),
    )


def downgrade() -> None:
    op.drop_table("config_parts")
