"""What a hook does besides deciding: run commands, keep logs, notify."""
