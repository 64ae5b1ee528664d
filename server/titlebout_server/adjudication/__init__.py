"""The handlers of AdjudicationService."""
