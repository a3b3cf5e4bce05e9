"""What an agent is shown, and what its tools do."""
