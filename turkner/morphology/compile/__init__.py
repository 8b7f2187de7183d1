"""The steps of `compile_morphology`. Tagging never imports them."""
