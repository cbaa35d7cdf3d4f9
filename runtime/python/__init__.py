"""Hookwright's Python runtime. No hook imports it: the emitter copies the definitions that a hook needs into its file.

So every top-level name is unique in this package, and no local variable shares one. A hook's file is compiled on each
run, and `typing`, `dataclasses` and `subprocess` would double its start-up, so none is imported at the top of a module.
"""
