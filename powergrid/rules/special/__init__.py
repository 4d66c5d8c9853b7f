"""The special rules, a file for each mechanism. A new file here is found by `known_rules`."""
