"""A playbook: its fields, documents, agents and triggers."""
