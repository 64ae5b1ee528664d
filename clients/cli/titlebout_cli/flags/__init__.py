"""The flags that several commands share, and those worked out from the SDK."""
