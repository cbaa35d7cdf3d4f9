"""The conditions that need a shell parse. Each gives the text that matched, or None."""
