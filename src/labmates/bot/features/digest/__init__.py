"""`/digest`: what happened in a project, on a schedule."""
