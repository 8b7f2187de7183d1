"""What the page asks of the service. These requests are the page's own, and may change."""
