"""The time that slow work adds to the default deadline."""

# Twice a cold compile.
COMPILE_SECONDS = 60
PARSE_SECONDS = 60
# Rates that a busy server still meets.
SECONDS_PER_BATCHED_BOUT = 0.05
SECONDS_PER_COUNTED_BOUT = 0.0002
SECONDS_PER_SWISS_PAIR = 0.00005
# The server's default limit stands for the size of a roster that only the server knows.
UNKNOWN_FIELD_SIZE = 10_000
