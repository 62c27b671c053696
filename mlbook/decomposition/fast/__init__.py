"""Shortcuts for PCA, which keep its matrices as small as the question allows.

Take six rows of 1,000 features:

>>> import numpy as np
>>> X = np.random.default_rng(0).normal(size=(6, 1000))

**Work on the shorter side** (`cloud.py`). The covariance of the features has a million cells. But
every axis that has any variance is a mix of the six centered rows. So compare the rows with each
other instead: that matrix is 6 by 6, and has the same variances. Its axes say how to mix the rows.

>>> from mlbook.decomposition.axes import principal_axes
>>> from mlbook.decomposition.fast.cloud import Cloud
>>> cloud = Cloud(X, wanted=1)
>>> variances, mixes = principal_axes(cloud.covariance)
>>> mixes.shape, cloud.in_features(mixes[:1]).shape
((6, 6), (1, 1000))
>>> bool(np.isclose((X @ cloud.in_features(mixes[:1]).T).var(), variances[0]))
True

**Remember every guess** (`guesses.py`). When both sides are long and few axes are wanted, finding
them all is a waste, so guesses are improved step by step. The plain loop keeps only its last guess,
and crawls when two variances are close. Keeping all the guesses, and taking their best mix, needs
about the square root of as many steps. This is the block Lanczos method. Here it can't need more
than six, since six guesses mix into any direction.

>>> from mlbook.decomposition.axes import power_iteration
>>> from mlbook.decomposition.fast.guesses import Guesses
>>> bool(np.isclose(power_iteration(cloud, Guesses(size=6, count=1))[0][0], variances[0]))
True

Each step reads the table twice, so the covariance matrix is not even made unless it is small.
Without it, the search runs on a copy in 32-bit floats first, and then goes on in full from there.
"""
