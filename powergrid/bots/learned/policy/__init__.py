"""Moving at a glance: each decision's options, as the numbers that its network reads."""
