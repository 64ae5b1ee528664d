"""The gRPC transport, threaded and asyncio."""
