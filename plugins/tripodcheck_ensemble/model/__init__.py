"""The attention-gated stacking ensemble. A change to any file here empties its part of the cache of fits."""
