"""A bout that a person plays in the terminal."""
