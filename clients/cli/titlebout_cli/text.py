"""Makes any text safe for a terminal."""


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that none can act as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
