"""Getting started: `labmates init` and `labmates doctor`."""
