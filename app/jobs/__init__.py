"""The worker, and every workflow that it runs."""
