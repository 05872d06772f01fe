"""The attention-gated stacking ensemble, as scikit-learn estimators that know nothing of protocols."""

from tripodcheck_ensemble.model.network import GatedNetwork
from tripodcheck_ensemble.model.stacking import GatedStackingClassifier

__all__ = ["GatedNetwork", "GatedStackingClassifier"]
