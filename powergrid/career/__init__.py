"""What people have achieved on this computer: their games, ratings and tours."""
