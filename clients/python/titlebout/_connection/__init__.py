"""The two clients, and all else that touches a channel."""
