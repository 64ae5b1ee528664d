"""The processes of `titlebout serve`, from their start to their stop."""
