"""Language models: hosted ones through LiteLLM, and the built-in one."""
