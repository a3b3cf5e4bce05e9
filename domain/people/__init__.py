"""The people who take part in deals, and whose side they are on."""
