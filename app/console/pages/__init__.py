"""The console's pages. Each module lists the paths that it serves in `pages`."""
