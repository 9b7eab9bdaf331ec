"""The benchmark, and the real server and plain client that it shares with the tests."""
