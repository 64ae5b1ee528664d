"""The HTTP transport: Connect and gRPC-Web."""
