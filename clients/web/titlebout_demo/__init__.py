"""The browser example, which `titlebout serve --demo` serves from `page`."""
