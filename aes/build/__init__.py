"""Rebuilds what ships in `models/`. Needs the development requirements and the ASAP essays."""
