"""Encoded rulings, kept so that a batch need not build each one anew."""
