"""Operations on documents: a file becomes pages and sections, read or searched."""
