"""The callers that the drills send against a server."""
