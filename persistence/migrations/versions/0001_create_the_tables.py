"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "budget_days",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("committed", sa.BigInteger(), nullable=False),
        sa.Column("background_committed", sa.BigInteger(), nullable=False),
        sa.Column("spent", sa.BigInteger(), nullable=False),
        sa.Column("background_spent", sa.BigInteger(), nullable=False),
        sa.Column("last_reserved_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("workspace_id", "day", name=op.f("pk_budget_days")),
    )
    op.create_table(
        "budget_stops",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("allowed", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("workspace_id", "day", name=op.f("pk_budget_stops")),
    )
    op.create_table(
        "dbos_releases",
        sa.Column("release", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("release", name=op.f("pk_dbos_releases")),
    )
    op.create_table(
        "deals",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("playbook_id", TEXT, nullable=False),
        sa.Column("seller_id", TEXT, nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_activity_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("external_id", TEXT, nullable=True),
        sa.Column("contacts", sa.Text(), nullable=False),
        sa.Column("event_count", sa.BigInteger(), nullable=False),
        sa.Column("timeline_revision", sa.BigInteger(), nullable=False),
        sa.Column("deleted_events", sa.BigInteger(), nullable=False),
        sa.Column("name_key", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deals")),
        sa.UniqueConstraint("workspace_id", "external_id", name=op.f("uq_deals_workspace_id_external_id")),
    )
    with op.batch_alter_table("deals", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_deals_workspace_id_id"), ["workspace_id", "id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_deals_workspace_id_last_activity_at_id"),
            ["workspace_id", "last_activity_at", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_deals_workspace_id_name_key_id"), ["workspace_id", "name_key", "id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_deals_workspace_id_playbook_id_id"),
            ["workspace_id", "playbook_id", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_deals_workspace_id_seller_id_id"),
            ["workspace_id", "seller_id", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_deals_workspace_id_seller_id_last_activity_at_id"),
            ["workspace_id", "seller_id", "last_activity_at", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_deals_workspace_id_seller_id_name_key_id"),
            ["workspace_id", "seller_id", "name_key", "id"],
            unique=False,
        )

    op.create_table(
        "heads",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("config_version", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("workspace_id", name=op.f("pk_heads")),
    )
    op.create_table(
        "playbooks",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("user_id", TEXT, nullable=True),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("template", TEXT, nullable=True),
        sa.Column("adopted", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_playbooks")),
    )
    with op.batch_alter_table("playbooks", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_playbooks_workspace_id"), ["workspace_id"], unique=False)

    op.create_table(
        "spending",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("purpose", TEXT, nullable=False),
        sa.Column("agent_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("agent_name", TEXT, nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("assumed", sa.BigInteger(), nullable=False),
        sa.Column("model_calls", sa.BigInteger(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cache_write_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cache_read_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint(
            "workspace_id", "day", "purpose", "agent_id", "deal_id", name=op.f("pk_spending")
        ),
    )
    op.create_table(
        "users",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("email", TEXT, nullable=False),
        sa.Column("role", TEXT, nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_users")),
        sa.UniqueConstraint("workspace_id", "email", name=op.f("uq_users_workspace_id_email")),
    )
    op.create_table(
        "webhooks",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("url", TEXT, nullable=False),
        sa.Column("secret", TEXT, nullable=False),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("description", TEXT, nullable=True),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_webhooks")),
    )
    with op.batch_alter_table("webhooks", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_webhooks_workspace_id"), ["workspace_id"], unique=False)

    op.create_table(
        "workspaces",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("default_playbook_id", TEXT, nullable=False),
        sa.Column("domains", sa.Text(), nullable=False),
        sa.Column("timezone", TEXT, nullable=False),
        sa.Column("currency", TEXT, nullable=False),
        sa.Column("default_model", TEXT, nullable=False),
        sa.Column("members_read_all_deals", sa.Boolean(), nullable=False),
        sa.Column("daily_budget_usd", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_workspaces")),
    )
    op.create_table(
        "backtests",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("user_id", TEXT, nullable=False),
        sa.Column("playbook_id", TEXT, nullable=False),
        sa.Column("agent_id", TEXT, nullable=False),
        sa.Column("agent_slug", TEXT, nullable=False),
        sa.Column("content", TEXT, nullable=False),
        sa.Column("engine", TEXT, nullable=False),
        sa.Column("dry_run", sa.Boolean(), nullable=False),
        sa.Column("attended_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("estimate", sa.Text(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("note", TEXT, nullable=True),
        sa.Column("attempt", sa.BigInteger(), nullable=False),
        sa.Column("done", sa.BigInteger(), nullable=False),
        sa.Column("usage", sa.Text(), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["playbook_id"], ["playbooks.id"], name=op.f("fk_backtests_playbook_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_backtests")),
    )
    with op.batch_alter_table("backtests", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_backtests_agent_id_id"), ["agent_id", "id"], unique=False)
        batch_op.create_index(batch_op.f("ix_backtests_playbook_id"), ["playbook_id"], unique=False)

    op.create_table(
        "changes",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("kind", TEXT, nullable=False),
        sa.Column("message", TEXT, nullable=False),
        sa.Column("before", sa.Text(), nullable=True),
        sa.Column("after", sa.Text(), nullable=True),
        sa.Column("key", TEXT, nullable=True),
        sa.Column("writer", sa.Text(), nullable=True),
        sa.Column("deal_id", TEXT, nullable=True),
        sa.Column("user_id", TEXT, nullable=True),
        sa.Column("run_id", TEXT, nullable=True),
        sa.Column("agent_run_id", TEXT, nullable=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_changes_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("workspace_id", "position", name=op.f("pk_changes")),
    )
    with op.batch_alter_table("changes", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_changes_deal_id_key_position"), ["deal_id", "key", "position"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_changes_deal_id_position"), ["deal_id", "position"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_changes_run_id_position"), ["run_id", "position"], unique=False)
        batch_op.create_index(batch_op.f("ix_changes_user_id"), ["user_id"], unique=False)

    op.create_table(
        "cron_timers",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("playbook_id", TEXT, nullable=False),
        sa.Column("schedule", TEXT, nullable=False),
        sa.Column("timezone", TEXT, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("done_through", TEXT, nullable=False),
        sa.ForeignKeyConstraint(
            ["playbook_id"], ["playbooks.id"], name=op.f("fk_cron_timers_playbook_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_cron_timers")),
    )
    with op.batch_alter_table("cron_timers", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_cron_timers_workspace_id"), ["workspace_id"], unique=False)

    op.create_table(
        "deal_keys",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_deal_keys_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", "key", name=op.f("pk_deal_keys")),
    )
    with op.batch_alter_table("deal_keys", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_deal_keys_key"), ["key"], unique=False)

    op.create_table(
        "deliveries",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("webhook_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=True),
        sa.Column("event", TEXT, nullable=False),
        sa.Column("payload", TEXT, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("attempts", sa.Text(), nullable=False),
        sa.Column("job_id", TEXT, nullable=True),
        sa.Column("next_attempt_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_deliveries_deal_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["webhook_id"], ["webhooks.id"], name=op.f("fk_deliveries_webhook_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deliveries")),
    )
    with op.batch_alter_table("deliveries", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_deliveries_deal_id"), ["deal_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_deliveries_webhook_id_id"), ["webhook_id", "id"], unique=False)

    op.create_table(
        "discarded",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("external_id", TEXT, nullable=False),
        sa.Column("user_id", TEXT, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_discarded_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "external_id", name=op.f("pk_discarded")),
    )
    op.create_table(
        "documents",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("path", TEXT, nullable=False),
        sa.Column("content", TEXT, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("writer", sa.Text(), nullable=False),
        sa.Column("playbook_id", TEXT, nullable=True),
        sa.Column("deal_id", TEXT, nullable=True),
        sa.Column("user_id", TEXT, nullable=True),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_documents_deal_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["playbook_id"], ["playbooks.id"], name=op.f("fk_documents_playbook_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_documents_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_documents")),
        sa.UniqueConstraint("deal_id", "path", name=op.f("uq_documents_deal_id_path")),
        sa.UniqueConstraint("playbook_id", "path", name=op.f("uq_documents_playbook_id_path")),
        sa.UniqueConstraint("user_id", "path", name=op.f("uq_documents_user_id_path")),
    )
    op.create_table(
        "events",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=True),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("kind", TEXT, nullable=False),
        sa.Column("occurred_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("passages", sa.Text(), nullable=False),
        sa.Column("participants", sa.Text(), nullable=False),
        sa.Column("subject", TEXT, nullable=True),
        sa.Column("external_id", TEXT, nullable=True),
        sa.Column("undated", sa.Boolean(), nullable=False),
        sa.Column("historic", sa.Boolean(), nullable=False),
        sa.Column("attachments", sa.Text(), nullable=False),
        sa.Column("meeting", sa.Text(), nullable=True),
        sa.Column("run_id", TEXT, nullable=True),
        sa.Column("sender_id", TEXT, nullable=True),
        sa.Column("meets_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_events_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
        sa.UniqueConstraint("deal_id", "external_id", name=op.f("uq_events_deal_id_external_id")),
    )
    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_events_deal_id_occurred_at_id"), ["deal_id", "occurred_at", "id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_events_external_id"), ["external_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_events_workspace_id_meets_at"), ["workspace_id", "meets_at"], unique=False
        )

    op.create_table(
        "field_definitions",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("playbook_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.Column("label", TEXT, nullable=False),
        sa.Column("type", TEXT, nullable=False),
        sa.Column("display_order", sa.BigInteger(), nullable=False),
        sa.Column("description", TEXT, nullable=True),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("closed_options", sa.Text(), nullable=False),
        sa.Column("approval_required_options", sa.Text(), nullable=False),
        sa.Column("linked_doc_path", TEXT, nullable=True),
        sa.Column("rubric", sa.Text(), nullable=True),
        sa.Column("cues", sa.Text(), nullable=True),
        sa.Column("needs_quote", sa.Boolean(), nullable=False),
        sa.Column("agent_edits_forbidden", sa.Boolean(), nullable=False),
        sa.Column("agent_requires_approval", sa.Boolean(), nullable=False),
        sa.Column("assigned_owner_id", TEXT, nullable=True),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["playbook_id"],
            ["playbooks.id"],
            name=op.f("fk_field_definitions_playbook_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_field_definitions")),
        sa.UniqueConstraint("playbook_id", "key", name=op.f("uq_field_definitions_playbook_id_key")),
    )
    op.create_table(
        "field_values",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("text", TEXT, nullable=True),
        sa.Column("signal", TEXT, nullable=True),
        sa.Column("reason", TEXT, nullable=True),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("writer", sa.Text(), nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("held_at_yellow", sa.Boolean(), nullable=False),
        sa.Column("settled_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("last_sent", sa.Text(), nullable=False),
        sa.Column("value_key", TEXT, nullable=True),
        sa.Column("currency", TEXT, nullable=True),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_field_values_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", "key", name=op.f("pk_field_values")),
    )
    with op.batch_alter_table("field_values", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_field_values_workspace_id_key_signal_deal_id"),
            ["workspace_id", "key", "signal", "deal_id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_field_values_workspace_id_key_value_key_deal_id"),
            ["workspace_id", "key", "value_key", "deal_id"],
            unique=False,
        )

    op.create_table(
        "meeting_timers",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("playbook_id", TEXT, nullable=False),
        sa.Column("minutes", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("job_id", TEXT, nullable=False),
        sa.Column("fired", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_meeting_timers_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", name=op.f("pk_meeting_timers")),
    )
    with op.batch_alter_table("meeting_timers", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_meeting_timers_workspace_id"), ["workspace_id"], unique=False)

    op.create_table(
        "owed_runs",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("run_id", TEXT, nullable=False),
        sa.Column("kinds", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_owed_runs_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", name=op.f("pk_owed_runs")),
    )
    op.create_table(
        "places",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("agent_id", TEXT, nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("also_done", sa.Text(), nullable=False),
        sa.Column("partly_done", sa.Text(), nullable=True),
        sa.Column("failures", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_places_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", "agent_id", name=op.f("pk_places")),
    )
    op.create_table(
        "proposals",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("signal", TEXT, nullable=True),
        sa.Column("reason", TEXT, nullable=True),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.Column("held_at_yellow", sa.Boolean(), nullable=False),
        sa.Column("replaces", sa.Text(), nullable=True),
        sa.Column("events_known", sa.BigInteger(), nullable=False),
        sa.Column("writer", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", TEXT, nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_proposals_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_proposals")),
    )
    with op.batch_alter_table("proposals", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_proposals_deal_id_status"), ["deal_id", "status"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_proposals_workspace_id_status_id"), ["workspace_id", "status", "id"], unique=False
        )

    op.create_table(
        "runs",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("playbook_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=True),
        sa.Column("user_id", TEXT, nullable=True),
        sa.Column("causes", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("attempt", sa.BigInteger(), nullable=False),
        sa.Column("lease", TEXT, nullable=True),
        sa.Column("agent_ids", sa.Text(), nullable=False),
        sa.Column("through", sa.BigInteger(), nullable=False),
        sa.Column("note", TEXT, nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("job_id", TEXT, nullable=True),
        sa.ForeignKeyConstraint(["deal_id"], ["deals.id"], name=op.f("fk_runs_deal_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_runs_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_runs")),
    )
    with op.batch_alter_table("runs", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_runs_deal_id_id"), ["deal_id", "id"], unique=False)
        batch_op.create_index(batch_op.f("ix_runs_deal_id_status"), ["deal_id", "status"], unique=False)
        batch_op.create_index(batch_op.f("ix_runs_user_id_id"), ["user_id", "id"], unique=False)
        batch_op.create_index(batch_op.f("ix_runs_workspace_id_id"), ["workspace_id", "id"], unique=False)

    op.create_table(
        "seller_sights",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("user_id", TEXT, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_seller_sights_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deal_id", "user_id", name=op.f("pk_seller_sights")),
    )
    with op.batch_alter_table("seller_sights", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_seller_sights_user_id"), ["user_id"], unique=False)

    op.create_table(
        "tasks",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("description", TEXT, nullable=False),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("writer", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("is_recommendation", sa.Boolean(), nullable=False),
        sa.Column("due_date", sa.Date(), nullable=True),
        sa.Column("rationale", TEXT, nullable=True),
        sa.Column("source_field", TEXT, nullable=True),
        sa.Column("closed_reason", TEXT, nullable=True),
        sa.Column("schedule", sa.Text(), nullable=True),
        sa.Column("due_key", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(["deal_id"], ["deals.id"], name=op.f("fk_tasks_deal_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tasks")),
    )
    with op.batch_alter_table("tasks", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_tasks_deal_id_status_id_is_recommendation"),
            ["deal_id", "status", "id", "is_recommendation"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_tasks_workspace_id_status_due_key_id"),
            ["workspace_id", "status", "due_key", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_tasks_workspace_id_status_id"), ["workspace_id", "status", "id"], unique=False
        )

    op.create_table(
        "tokens",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("user_id", TEXT, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("digest", TEXT, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("parent_id", TEXT, nullable=True),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_tokens_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tokens")),
        sa.UniqueConstraint("digest", name=op.f("uq_tokens_digest")),
    )
    with op.batch_alter_table("tokens", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tokens_user_id"), ["user_id"], unique=False)

    op.create_table(
        "agent_runs",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("run_id", TEXT, nullable=False),
        sa.Column("agent_id", TEXT, nullable=False),
        sa.Column("agent_slug", TEXT, nullable=False),
        sa.Column("agent_name", TEXT, nullable=False),
        sa.Column("agent_revision", sa.BigInteger(), nullable=False),
        sa.Column("engine", TEXT, nullable=False),
        sa.Column("model", TEXT, nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("attempt", sa.BigInteger(), nullable=False),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("seen", sa.Text(), nullable=False),
        sa.Column("prompt_keys", sa.Text(), nullable=False),
        sa.Column("turns", sa.BigInteger(), nullable=False),
        sa.Column("usage", sa.Text(), nullable=False),
        sa.Column("summary", TEXT, nullable=True),
        sa.Column("error", TEXT, nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_agent_runs_run_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_agent_runs")),
    )
    with op.batch_alter_table("agent_runs", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_agent_runs_run_id_id"), ["run_id", "id"], unique=False)

    op.create_table(
        "inbox_keys",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("event_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.Column("occurred_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name=op.f("fk_inbox_keys_event_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", "key", name=op.f("pk_inbox_keys")),
    )
    with op.batch_alter_table("inbox_keys", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_inbox_keys_key_occurred_at_event_id"),
            ["key", "occurred_at", "event_id"],
            unique=False,
        )

    op.create_table(
        "originals",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("event_id", TEXT, nullable=False),
        sa.Column("text", TEXT, nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name=op.f("fk_originals_event_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", name=op.f("pk_originals")),
    )
    op.create_table(
        "prompt_texts",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("run_id", TEXT, nullable=False),
        sa.Column("key", TEXT, nullable=False),
        sa.Column("blocks", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_prompt_texts_run_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "key", name=op.f("pk_prompt_texts")),
    )
    op.create_table(
        "replays",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("id", TEXT, nullable=False),
        sa.Column("backtest_id", TEXT, nullable=False),
        sa.Column("deal_id", TEXT, nullable=False),
        sa.Column("point", sa.Text(), nullable=True),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("summary", TEXT, nullable=True),
        sa.Column("error", TEXT, nullable=True),
        sa.Column("usage", sa.Text(), nullable=False),
        sa.Column("fields", sa.Text(), nullable=False),
        sa.Column("recorded", sa.Text(), nullable=False),
        sa.Column("draft", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["backtest_id"], ["backtests.id"], name=op.f("fk_replays_backtest_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["deal_id"], ["deals.id"], name=op.f("fk_replays_deal_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_replays")),
    )
    with op.batch_alter_table("replays", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_replays_backtest_id"), ["backtest_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_replays_deal_id"), ["deal_id"], unique=False)

    op.create_table(
        "revisions",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("document_id", TEXT, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("content", TEXT, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("writer", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"], ["documents.id"], name=op.f("fk_revisions_document_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_id", "revision", name=op.f("pk_revisions")),
    )
    op.create_table(
        "turns",
        sa.Column("workspace_id", TEXT, nullable=False),
        sa.Column("agent_run_id", TEXT, nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.Column("results", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["agent_run_id"], ["agent_runs.id"], name=op.f("fk_turns_agent_run_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("agent_run_id", "number", name=op.f("pk_turns")),
    )


def downgrade() -> None:
    op.drop_table("turns")
    op.drop_table("revisions")
    with op.batch_alter_table("replays", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_replays_deal_id"))
        batch_op.drop_index(batch_op.f("ix_replays_backtest_id"))

    op.drop_table("replays")
    op.drop_table("prompt_texts")
    op.drop_table("originals")
    with op.batch_alter_table("inbox_keys", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_inbox_keys_key_occurred_at_event_id"))

    op.drop_table("inbox_keys")
    with op.batch_alter_table("agent_runs", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_agent_runs_run_id_id"))

    op.drop_table("agent_runs")
    with op.batch_alter_table("tokens", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_tokens_user_id"))

    op.drop_table("tokens")
    with op.batch_alter_table("tasks", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_tasks_workspace_id_status_id"))
        batch_op.drop_index(batch_op.f("ix_tasks_workspace_id_status_due_key_id"))
        batch_op.drop_index(batch_op.f("ix_tasks_deal_id_status_id_is_recommendation"))

    op.drop_table("tasks")
    with op.batch_alter_table("seller_sights", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_seller_sights_user_id"))

    op.drop_table("seller_sights")
    with op.batch_alter_table("runs", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_runs_workspace_id_id"))
        batch_op.drop_index(batch_op.f("ix_runs_user_id_id"))
        batch_op.drop_index(batch_op.f("ix_runs_deal_id_status"))
        batch_op.drop_index(batch_op.f("ix_runs_deal_id_id"))

    op.drop_table("runs")
    with op.batch_alter_table("proposals", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_proposals_workspace_id_status_id"))
        batch_op.drop_index(batch_op.f("ix_proposals_deal_id_status"))

    op.drop_table("proposals")
    op.drop_table("places")
    op.drop_table("owed_runs")
    with op.batch_alter_table("meeting_timers", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_meeting_timers_workspace_id"))

    op.drop_table("meeting_timers")
    with op.batch_alter_table("field_values", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_field_values_workspace_id_key_value_key_deal_id"))
        batch_op.drop_index(batch_op.f("ix_field_values_workspace_id_key_signal_deal_id"))

    op.drop_table("field_values")
    op.drop_table("field_definitions")
    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_events_workspace_id_meets_at"))
        batch_op.drop_index(batch_op.f("ix_events_external_id"))
        batch_op.drop_index(batch_op.f("ix_events_deal_id_occurred_at_id"))

    op.drop_table("events")
    op.drop_table("documents")
    op.drop_table("discarded")
    with op.batch_alter_table("deliveries", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_deliveries_webhook_id_id"))
        batch_op.drop_index(batch_op.f("ix_deliveries_deal_id"))

    op.drop_table("deliveries")
    with op.batch_alter_table("deal_keys", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_deal_keys_key"))

    op.drop_table("deal_keys")
    with op.batch_alter_table("cron_timers", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_cron_timers_workspace_id"))

    op.drop_table("cron_timers")
    with op.batch_alter_table("changes", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_changes_user_id"))
        batch_op.drop_index(batch_op.f("ix_changes_run_id_position"))
        batch_op.drop_index(batch_op.f("ix_changes_deal_id_position"))
        batch_op.drop_index(batch_op.f("ix_changes_deal_id_key_position"))

    op.drop_table("changes")
    with op.batch_alter_table("backtests", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_backtests_playbook_id"))
        batch_op.drop_index(batch_op.f("ix_backtests_agent_id_id"))

    op.drop_table("backtests")
    op.drop_table("workspaces")
    with op.batch_alter_table("webhooks", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_webhooks_workspace_id"))

    op.drop_table("webhooks")
    op.drop_table("users")
    op.drop_table("spending")
    with op.batch_alter_table("playbooks", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_playbooks_workspace_id"))

    op.drop_table("playbooks")
    op.drop_table("heads")
    with op.batch_alter_table("deals", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_seller_id_name_key_id"))
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_seller_id_last_activity_at_id"))
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_seller_id_id"))
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_playbook_id_id"))
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_name_key_id"))
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_last_activity_at_id"))
        batch_op.drop_index(batch_op.f("ix_deals_workspace_id_id"))

    op.drop_table("deals")
    op.drop_table("dbos_releases")
    op.drop_table("budget_stops")
    op.drop_table("budget_days")
