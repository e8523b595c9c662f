"""The umpire of a mass battle."""
