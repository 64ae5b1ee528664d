"""Puts the handlers behind gRPC and HTTP."""
