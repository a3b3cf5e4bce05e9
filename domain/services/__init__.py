"""The use cases: load, let a rule decide, store. They reach I/O only through ports."""
