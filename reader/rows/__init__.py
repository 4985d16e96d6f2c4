"""Operations on tables: a file becomes a typed frame, and a query becomes rows."""
