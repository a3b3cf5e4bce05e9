"""The work behind commands, imported only when one runs."""
