"""Messages to and from the engine's values."""
