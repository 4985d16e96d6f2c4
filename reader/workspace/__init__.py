"""The ground: roots, rights, versions, references and the cache."""
