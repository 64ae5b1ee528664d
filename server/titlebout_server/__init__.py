"""The titlebout server: handlers, transports, limits, metrics and logs."""
