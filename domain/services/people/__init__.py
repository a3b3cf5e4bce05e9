"""People, accounts and contacts, and keeping sides in step with them."""
