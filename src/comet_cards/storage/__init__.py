"""All the SQL: the database, its migrations, and one module for each kind of thing that is stored."""
