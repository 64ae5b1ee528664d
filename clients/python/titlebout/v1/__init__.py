"""Generated messages and service stubs of the `titlebout.v1` API."""
