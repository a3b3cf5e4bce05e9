"""What agents are told, and answering questions about a deal."""
