"""Playbooks, agents, fields and documents."""
