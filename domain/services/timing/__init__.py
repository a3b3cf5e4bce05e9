"""What happens at a set time."""
