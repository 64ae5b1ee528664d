"""Where and when the work of a call runs."""
