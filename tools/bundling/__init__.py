"""The parts of tools/bundle.py that PyInstaller runs."""
