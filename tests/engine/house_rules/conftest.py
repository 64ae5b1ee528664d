from tests.clients.cli.conftest import titlebout

__all__ = ["titlebout"]
