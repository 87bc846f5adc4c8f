"""Results as people read them: in the terminal, on a page, in a notebook."""
