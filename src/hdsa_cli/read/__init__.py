"""From a PDF file to pages of lines and graphics."""

from hdsa_cli.read.pdf import claimed_outlines, open_pdf, read_page, read_pages, stated_labels

__all__ = ["claimed_outlines", "open_pdf", "read_page", "read_pages", "stated_labels"]
