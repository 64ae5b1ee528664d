"""Who and what is in the ring: fighters, officials, cards and the random generator."""
