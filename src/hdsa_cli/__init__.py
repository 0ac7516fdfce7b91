"""Convert PDFs to Markdown, HTML and TOC JSON, with reading order and hierarchy rebuilt."""
