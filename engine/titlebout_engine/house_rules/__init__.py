"""House rule packs: reading them, proving them playable, and comparing packs."""
