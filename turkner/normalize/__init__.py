"""From Turkish as people type it to standard spelling."""
