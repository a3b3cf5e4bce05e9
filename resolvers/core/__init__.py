"""What every topic builds on."""
