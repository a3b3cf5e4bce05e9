"""Playbooks as files."""
