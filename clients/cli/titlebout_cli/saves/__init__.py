"""The files that commands save and open again, and how any file is written safely."""
