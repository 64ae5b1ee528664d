from tests.cli.conftest import titlebout

__all__ = ["titlebout"]
