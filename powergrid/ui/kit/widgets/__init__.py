"""Controls and game pieces. Each is a function that draws and registers one box."""
