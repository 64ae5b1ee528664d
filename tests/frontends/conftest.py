from tests.sdk.locked import certificates, locked  # noqa: F401
