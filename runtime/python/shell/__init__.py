"""Follows a command line as the shell would, and runs none of it."""
