"""Tables, migrations, queries and the search index. Knows no model."""
