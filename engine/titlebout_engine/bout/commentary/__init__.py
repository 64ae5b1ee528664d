"""A bout in words. The words themselves are in the catalogues, one for each language."""
