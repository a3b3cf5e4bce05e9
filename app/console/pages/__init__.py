"""One module a page. Each lists its own in `pages`."""
