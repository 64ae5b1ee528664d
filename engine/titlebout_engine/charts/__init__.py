"""Charts and packs: their types, the loader and its validation."""
