"""The agent loop, with its prompts and tools."""
