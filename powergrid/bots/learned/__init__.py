"""What training has taught the searching levels: to judge a position, and to move at a glance."""
