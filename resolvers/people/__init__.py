"""The people who take part in deals."""
