"""Play over the network: a host that judges, and screens that follow it. See docs/network.md."""
