"""Where a command's calls go: to the handlers in this process, or to a server."""
