"""Partial labels for real PDFs, from their own tags and bookmarks."""
