"""Editing playbooks."""
