"""What text files and PDFs say about one entity."""
