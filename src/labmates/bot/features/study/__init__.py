"""Study groups: a tutor and two fallible peers, kept in their roles by code."""
