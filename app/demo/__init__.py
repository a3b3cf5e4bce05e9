"""The demo: invented deals, taken through the real import and the real worker."""
