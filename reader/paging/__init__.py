"""The one way out for every reply: budget, cursor and spill."""
