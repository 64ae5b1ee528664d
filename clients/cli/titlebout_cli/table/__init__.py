"""A bout that people play with real cards, and the terminal referees."""
