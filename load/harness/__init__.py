"""Servers, requests and proofs that the tests, benchmarks and drills share."""
