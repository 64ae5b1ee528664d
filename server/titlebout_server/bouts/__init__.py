"""The handlers of BoutService."""
