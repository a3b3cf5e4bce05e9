"""The web console. Its pages are clients of the API: they run the operations in operations/, and nothing else."""
