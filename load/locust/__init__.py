"""The load test: Locust users who send varied requests and check every answer."""
