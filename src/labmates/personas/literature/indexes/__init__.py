"""OpenAlex, Semantic Scholar and arXiv, asked together."""
