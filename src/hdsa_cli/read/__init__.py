"""From a PDF file to pages of lines and graphics."""

from hdsa_cli.read.pdf import open_pdf, read_page, read_pdf

__all__ = ["open_pdf", "read_page", "read_pdf"]
