"""What an import reads and reports."""
