"""Settings, wiring, the server and the command line."""
