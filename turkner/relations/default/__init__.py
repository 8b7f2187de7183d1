"""The default classifier: stems, suffixes, clusters and structure, in numpy alone."""
