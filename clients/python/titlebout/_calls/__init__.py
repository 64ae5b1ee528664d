"""What each method sends and how it reads the replies, without any I/O."""
