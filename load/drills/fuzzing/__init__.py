"""The parts of the `fuzz` drill: a module for each parser, and the mutators that they share."""
