"""Lets Numba read the image's compiled kernel, which lies in a folder that cannot be written."""

from contextlib import suppress

from numba.core.caching import InTreeCacheLocator


class Locator(InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        # Numba passes over a folder that it cannot write, even if all that it needs is there.
        with suppress(OSError):
            super().ensure_cache_path()
