"""What belongs to the person at the computer: settings and logs."""
