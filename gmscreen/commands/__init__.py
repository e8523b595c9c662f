"""The command language: one declaration gives a verb its parsing, help and completion."""
