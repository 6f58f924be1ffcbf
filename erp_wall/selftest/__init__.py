"""Self-tests, which call the public interface on a test site and check the results in its database."""
