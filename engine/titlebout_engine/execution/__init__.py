"""Long work: the cores that it may use, its threads, its progress and its cancellation."""
