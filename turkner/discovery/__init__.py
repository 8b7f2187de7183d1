"""Finding relations without labels: counting, clustering and bootstrapping."""
