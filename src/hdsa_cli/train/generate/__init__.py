"""Documents of random design, set by Typst, with exact labels."""
