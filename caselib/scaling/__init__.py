"""A recipe in another size or in other units: its lines, its steps, and its tins and glasses."""

from caselib.scaling.lines import Scaler
from caselib.scaling.steps import scaled
from caselib.scaling.yields import Yield, yield_of

__all__ = ["Scaler", "Yield", "scaled", "yield_of"]
