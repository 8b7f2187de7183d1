"""What is known about words: counts, clusters, vectors and gazetteers."""
