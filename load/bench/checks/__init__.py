"""The groups that measure table checks."""
