"""Moving at a glance: each option is judged by the position that it leads to at once."""
