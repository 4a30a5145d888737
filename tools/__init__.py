"""What builds the website, the PDF and the reference of steps. None of it is installed."""
