"""The career: the household, and one person's rating, record, tour and games."""
