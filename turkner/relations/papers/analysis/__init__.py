"""Studies of relation classifiers, after Han et al. and Sergeev."""
