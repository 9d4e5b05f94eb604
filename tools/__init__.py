"""Development tools. None is part of the package."""
