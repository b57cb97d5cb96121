"""The release, as in pyproject.toml. Asking importlib.metadata would cost the kiosk a megabyte."""

VERSION = "0.1.0"
