"""From pages to one document tree."""
