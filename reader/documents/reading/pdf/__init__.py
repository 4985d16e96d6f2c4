"""All that calls pdfium. These modules are imported in worker processes only."""
