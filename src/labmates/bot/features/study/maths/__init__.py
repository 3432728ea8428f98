"""Problems, planted errors, marks and the guard: all exact, and all without a model."""
