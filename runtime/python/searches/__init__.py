"""The files that a command gets to without naming them."""
