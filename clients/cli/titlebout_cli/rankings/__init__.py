"""Records, ratings and champions, from lists of bouts."""
