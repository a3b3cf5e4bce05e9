"""The engines that write agents' replies. Code outside an engine's folder knows only `protocol.Engine`."""
