"""Add people, accounts and threads."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("domains", sa.Text(), nullable=False),
        sa.Column("name_key", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_accounts")),
    )
    with op.batch_alter_table("accounts", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_accounts_workspace_id_name_key_id"),
            ["workspace_id", "name_key", "id"],
            unique=False,
        )

    op.create_table(
        "people",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=True),
        sa.Column("addresses", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_people")),
    )
    with op.batch_alter_table("people", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_people_workspace_id"), ["workspace_id"], unique=False)

    op.create_table(
        "people_reviews",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("done_through", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("workspace_id", "id", name=op.f("pk_people_reviews")),
    )
    op.create_table(
        "account_domains",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("account_id", TEXT, nullable=False),
        sa.Column("domain", TEXT, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_account_domains_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account_id", "domain", name=op.f("pk_account_domains")),
    )
    with op.batch_alter_table("account_domains", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_account_domains_domain"), ["domain"], unique=False)

    op.create_table(
        "person_addresses",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("address", TEXT, nullable=False),
        sa.Column("person_id", TEXT, nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_person_addresses_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("workspace_id", "address", name=op.f("pk_person_addresses")),
    )
    with op.batch_alter_table("person_addresses", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_person_addresses_person_id"), ["person_id"], unique=False)

    op.create_table(
        "engagements",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("contact_id", TEXT, nullable=False),
        sa.Column("met", sa.Boolean(), nullable=False),
        sa.Column("last_heard_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_engagements_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", "contact_id", name=op.f("pk_engagements")),
    )
    op.create_table(
        "thread_entries",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("event_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("people", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name=op.f("fk_thread_entries_event_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", "key", name=op.f("pk_thread_entries")),
    )
    with op.batch_alter_table("thread_entries", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_thread_entries_deal_id"), ["deal_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_thread_entries_key"), ["key"], unique=False)

    op.create_table(
        "former_ids",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("digest", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=True),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_former_ids_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_former_ids")),
    )
    with op.batch_alter_table("former_ids", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_former_ids_deal_id"), ["deal_id"], unique=False)

    with op.batch_alter_table("deals", schema=None) as batch_op:
        batch_op.add_column(sa.Column("collaborator_ids", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("account", sa.Text(), nullable=True))
        batch_op.add_column(
            sa.Column("account_inferred", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        batch_op.add_column(sa.Column("opened_on", sa.Date(), nullable=True))
        batch_op.add_column(sa.Column("former_team", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("account_id", TEXT, nullable=True))
        batch_op.add_column(sa.Column("people_text", TEXT, nullable=False, server_default=""))
        batch_op.create_index(batch_op.f("ix_deals_account_id_id"), ["account_id", "id"], unique=False)

    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.add_column(sa.Column("replies_to", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("placement", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("set_sides", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("supplied_addresses", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("people_text", TEXT, nullable=False, server_default=""))

    with op.batch_alter_table("users", schema=None) as batch_op:
        batch_op.add_column(sa.Column("addresses", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("manager_id", TEXT, nullable=True))
        batch_op.add_column(sa.Column("blocked", sa.Text(), nullable=False, server_default="[]"))

    with op.batch_alter_table("workspaces", schema=None) as batch_op:
        batch_op.add_column(sa.Column("blocked", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("erasure_key", TEXT, nullable=False, server_default=""))
        batch_op.add_column(sa.Column("erased", sa.Text(), nullable=False, server_default="[]"))

    op.create_table(
        "erasures",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("addresses", sa.Text(), nullable=False),
        sa.Column("names", sa.Text(), nullable=False),
        sa.Column("person_ids", sa.Text(), nullable=False),
        sa.Column("deal_ids", sa.Text(), nullable=False),
        sa.Column("has_namesake", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erasures")),
    )

    # The program fills the new tables from the old records when it next opens the database.
    op.execute(
        "INSERT INTO people_reviews (workspace_id, id, terms, done_through) "
        "SELECT id, 'upgrade', '[]', '' FROM workspaces"
    )


def downgrade() -> None:
    op.drop_table("former_ids")
    op.drop_table("erasures")
    with op.batch_alter_table("workspaces", schema=None) as batch_op:
        batch_op.drop_column("erased")
        batch_op.drop_column("erasure_key")
        batch_op.drop_column("blocked")

    with op.batch_alter_table("users", schema=None) as batch_op:
        batch_op.drop_column("blocked")
        batch_op.drop_column("manager_id")
        batch_op.drop_column("addresses")

    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.drop_column("people_text")
        batch_op.drop_column("supplied_addresses")
        batch_op.drop_column("set_sides")
        batch_op.drop_column("placement")
        batch_op.drop_column("replies_to")

    with op.batch_alter_table("deals", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_deals_account_id_id"))
        batch_op.drop_column("people_text")
        batch_op.drop_column("account_id")
        batch_op.drop_column("former_team")
        batch_op.drop_column("opened_on")
        batch_op.drop_column("account_inferred")
        batch_op.drop_column("account")
        batch_op.drop_column("collaborator_ids")

    with op.batch_alter_table("thread_entries", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_thread_entries_key"))
        batch_op.drop_index(batch_op.f("ix_thread_entries_deal_id"))

    op.drop_table("thread_entries")
    op.drop_table("engagements")
    with op.batch_alter_table("person_addresses", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_person_addresses_person_id"))

    op.drop_table("person_addresses")
    with op.batch_alter_table("account_domains", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_account_domains_domain"))

    op.drop_table("account_domains")
    op.drop_table("people_reviews")
    with op.batch_alter_table("people", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_people_workspace_id"))

    op.drop_table("people")
    with op.batch_alter_table("accounts", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_accounts_workspace_id_name_key_id"))

    op.drop_table("accounts")
