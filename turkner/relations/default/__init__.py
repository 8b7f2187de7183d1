"""The default classifier: sparse features of structure, stems, suffixes and clusters; numpy alone."""
