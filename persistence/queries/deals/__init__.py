"""Read queries about deals."""
