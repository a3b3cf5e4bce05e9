"""Setting up webhooks, and sending to them."""
