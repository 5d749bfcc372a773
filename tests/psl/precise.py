"""The optimum of brute-force terms in 70-digit arithmetic, where no spread of weights hides a rule."""

from decimal import Decimal, localcontext

import numpy as np

#: A hard rule is a linear one of this weight, which is far above any multiplier that it needs.
HARD = Decimal(10) ** 7


def optimum(terms, tilt=0):
    """By a barrier method. `tilt` adds a slight slope, which moves only the values that are not unique."""
    with localcontext(prec=70):
        atoms = list({atom: 0 for term in terms for atom in term.coefficients})
        weights = [Decimal(term.rule.weight) for term in terms if not term.rule.hard] or [Decimal(1)]
        hinges = [
            (
                [(atoms.index(atom), sign * Decimal(scale)) for atom, scale in term.coefficients.items()],
                sign * Decimal(term.constant) - term.rule.hard * Decimal("1e-14"),
                HARD * max(weights) if term.rule.hard else Decimal(term.rule.weight),
                term.rule.squared,
            )
            for term in terms
            for sign in (1, -1)[: 1 + term.two_sided]
        ]
        slopes = np.random.default_rng(0).normal(size=len(atoms)) * tilt * 1e-7
        slopes = [Decimal(slope) * min(weights) for slope in slopes]
        values, barrier = [Decimal("0.5")] * len(atoms), max(weight for _, _, weight, _ in hinges)
        while barrier > min(weights) * Decimal("1e-11"):
            values, barrier = _centred(hinges, slopes, values, barrier), barrier / 30
        return dict(zip(atoms, map(float, values), strict=True))


def _smoothed(distance, weight, squared, barrier):
    """The slope and curve of a hinge, written with a slack above the distance that a barrier keeps there."""
    if squared:
        root = (distance**2 + 2 * barrier / weight).sqrt()
        return weight * (distance + root), weight * (1 + distance / root)
    root = ((weight * distance) ** 2 + 4 * barrier**2).sqrt()
    share = 2 * barrier + root
    return weight / 2 + weight**2 * distance / (2 * share), barrier * weight**2 / (root * share)


def _derivatives(hinges, slopes, values, barrier, with_curves):
    gradient = [slope + barrier * (1 / (1 - x) - 1 / x) for slope, x in zip(slopes, values, strict=True)]
    curves = np.diag([barrier * (1 / (1 - x) ** 2 + 1 / x**2) for x in values]) if with_curves else None
    for entries, constant, weight, squared in hinges:
        distance = constant + sum(scale * values[at] for at, scale in entries)
        slope, curve = _smoothed(distance, weight, squared, barrier)
        for at, scale in entries:
            gradient[at] += slope * scale
            for other, other_scale in entries if with_curves else ():
                curves[at, other] += curve * scale * other_scale
    return np.array(gradient), curves


def _centred(hinges, slopes, values, barrier):
    """Newton's method, with steps cut until the energy still falls at their end."""
    while True:
        gradient, curves = _derivatives(hinges, slopes, values, barrier, True)
        step = -gradient
        for at in range(len(values)):
            for other in np.flatnonzero(curves[:, at] != 0):
                if other != at:
                    factor = curves[other, at] / curves[at, at]
                    curves[other, at:] -= factor * curves[at, at:]
                    step[other] -= factor * step[at]
        step /= curves.diagonal()
        if -gradient @ step < barrier / 100:
            return values + step
        while not (
            all(0 < x < 1 for x in values + step)
            and _derivatives(hinges, slopes, values + step, barrier, False)[0] @ step <= 0
        ):
            step /= 2
        values = values + step
