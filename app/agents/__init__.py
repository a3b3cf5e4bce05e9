"""The agent loop, its tools and prompt, the two engines and the durable workflows."""
