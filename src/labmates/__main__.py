"""`python -m labmates`."""

from labmates.adapters.cli import main

main()
