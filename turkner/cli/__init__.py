"""The commands: thin layers over the Python API, a module each, exporting `command`."""
