"""The cases of the `limits` drill."""
