"""The `titlebout` command. Its flags and output are public; no Python name here is."""
