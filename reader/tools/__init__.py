"""The tools, each defined once for all three doors, and the service that runs them."""
