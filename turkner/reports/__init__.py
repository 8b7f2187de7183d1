"""Results for people: terminal tables, plots and self-contained HTML pages."""
