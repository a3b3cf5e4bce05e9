"""The rules, as frozen values and plain functions: no I/O, clock or framework."""
