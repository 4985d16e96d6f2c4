"""One module for each language. `en.py` says what each topic is."""
