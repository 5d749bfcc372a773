"""Facts about every case of a library, as arrays: a row for each case and a column for each constant."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: The constants of one atom, and then its truth unless that is 1.
Fact = tuple[Any, ...]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: The one column of a predicate that has no argument but the case.
ALONE = ""

#: With fewer entries, a product takes less time than importing scipy.
_LEAST_FOR_SCIPY = 20_000
#: So many constants are quickest to look up one by one.
_FEW_NAMES = 8


@lru_cache(1 << 14)
def case_key(position: int) -> str:
    """The constant that stands for a case in the rules."""
    return f"recipe {position + 1}"


def case_position(key: str) -> int:
    return int(key.removeprefix("recipe ")) - 1


class Dense:
    """A few columns, each with a value for every case."""

    def __init__(self, columns: Mapping[str, NDArray[Any]]) -> None:
        self._columns, self.names = columns, list(columns)

    def column(self, name: str) -> NDArray[Any] | None:
        return self._columns.get(name)

    def rows(self, positions: Sequence[int], among: Container[str] | None = None) -> list[Fact]:
        """The atoms above 0 of these cases, in all the columns or in some."""
        rows: list[Fact] = []
        chosen = np.array(positions, np.intp)
        for name, column in self._columns.items():
            if among is None or name in among:
                found = chosen[column[chosen] > 0]
                names = () if name == ALONE else (repeat(name),)
                values = () if column.dtype == bool else (column[found].tolist(),)
                rows += zip(map(case_key, found.tolist()), *names, *values, strict=False)
        return rows


class Sparse:
    """Case r has the constants `names[c] for c in codes[offsets[r]:offsets[r + 1]]`, each once.

    `values` lie beside the codes; None if all are 1.
    """

    def __init__(
        self, names: Sequence[str], offsets: NDArray[Any], codes: NDArray[Any], values: Floats | None = None
    ) -> None:
        self.names, self.offsets, self.codes, self.values = names, offsets, codes, values
        self.places = {name: code for code, name in enumerate(names)}
        self.size = len(offsets) - 1

    @classmethod
    def of(cls, cases: Iterable[Mapping[str, float]]) -> "Sparse":
        """From each case's constants, with their values."""
        places: dict[str, int] = {}
        offsets, codes, values = [0], list[int](), list[float]()
        for case in cases:
            codes += [places.setdefault(name, len(places)) for name in case]
            values += case.values()
            offsets.append(len(codes))
        graded = None if set(values) <= {1} else np.array(values, np.float64)
        return cls(list(places), np.array(offsets, np.int32), np.array(codes, np.int32), graded)

    @classmethod
    def joined(cls, parts: Sequence["Sparse"], respell: Callable[[str], str]) -> "Sparse":
        """The parts' cases one after another. `respell` must keep the constants of each case apart."""
        places: dict[str, int] = {}
        codes, counts = [np.zeros(0, np.int32)], [np.zeros(1, np.int32)]
        for part in parts:
            recoded = [places.setdefault(respell(name), len(places)) for name in part.names]
            codes.append(np.array(recoded, np.int32)[part.codes])
            counts.append(np.diff(part.offsets))
        values = None
        if any(part.values is not None for part in parts):
            values = np.concatenate([part._values for part in parts])
        return cls(list(places), np.concatenate(counts).cumsum(dtype=np.int32), np.concatenate(codes), values)

    @classmethod
    def unpacked(cls, arrays: Mapping[str, NDArray[Any]], prefix: str = "") -> "Sparse":
        names = arrays[f"{prefix}names"].tobytes().decode(errors="surrogatepass").split("\0")[:-1]
        return cls(names, arrays[f"{prefix}offsets"], arrays[f"{prefix}codes"], arrays.get(f"{prefix}values"))

    def packed(self, prefix: str = "") -> dict[str, NDArray[Any]]:
        """For the cache."""
        text = "".join(name.replace("\0", " ") + "\0" for name in self.names).encode(errors="surrogatepass")
        arrays = {"names": np.frombuffer(text, np.uint8), "offsets": self.offsets, "codes": self.codes}
        graded = {} if self.values is None else {"values": self.values}
        return {prefix + name: array for name, array in (arrays | graded).items()}

    def of_case(self, position: int) -> list[str]:
        return [self.names[code] for code in self.codes[self._span(position)].tolist()]

    def rows(self, positions: Sequence[int], among: Container[str] | None = None) -> list[Fact]:
        """The atoms of these cases, in all the columns or in some."""
        among = self.places if among is None else among
        if self.values is None and ALONE not in self.places:
            keys = zip(map(case_key, positions), positions, strict=True)
            return [(key, name) for key, position in keys for name in self.of_case(position) if name in among]
        return [
            _row(position, name, value)
            for position in positions
            for name, value in zip(
                self.of_case(position), self._values[self._span(position)].tolist(), strict=True
            )
            if name in among
        ]

    def holders(self, name: str) -> NDArray[np.int32]:
        """The positions of the cases that have this constant, in order."""
        return self._by_name[1][self._name_span(name)]

    def column(self, name: str) -> NDArray[Any] | None:
        if name not in self.places:
            return None
        _, cases, values = self._by_name
        span, column = self._name_span(name), np.zeros(self.size, bool if values is None else np.float64)
        column[cases[span]] = True if values is None else values[span]
        return column

    def any_of(self, names: Iterable[str]) -> Flags:
        """Which cases have one of these constants."""
        return self.count(names) > 0

    def count(self, names: Iterable[str]) -> NDArray[Any]:
        """How many of these constants each case has."""
        known = self.places.keys() & names
        if len(known) <= _FEW_NAMES:
            return np.bincount(
                np.concatenate([self.codes[:0], *map(self.holders, known)]), minlength=self.size
            )
        chosen = np.zeros(len(self.names))
        chosen[np.fromiter(map(self.places.__getitem__, known), np.intp, len(known))] = 1
        return self.sums(chosen)

    def sums(self, by_name: Floats) -> Floats:
        """For each case, the sum of these numbers over its constants."""
        starts, cases, _ = self._by_name
        if len(cases) < _LEAST_FOR_SCIPY:
            return np.bincount(cases, by_name.repeat(self._counts), self.size).astype(np.float64, copy=False)
        used = np.flatnonzero(by_name)
        counts = self._counts[used]
        if counts.sum() > len(cases) / 8:
            return np.asarray(self._matrix @ by_name)
        # The places of the used constants' entries, one run after another.
        places = np.arange(counts.sum()) + (starts[used] - counts.cumsum() + counts).repeat(counts)
        return np.bincount(cases[places], by_name[used].repeat(counts), self.size).astype(
            np.float64, copy=False
        )

    def totals(self, by_case: Floats) -> Floats:
        """For each constant, the sum of these numbers over its cases."""
        if len(self.codes) >= _LEAST_FOR_SCIPY:
            return np.asarray(by_case @ self._matrix)
        weights = by_case.repeat(self._lengths)
        return np.bincount(self.codes, weights, len(self.names)).astype(np.float64, copy=False)

    def _span(self, position: int) -> slice:
        return slice(self.offsets[position], self.offsets[position + 1])

    def _name_span(self, name: str) -> slice:
        code, starts = self.places.get(name), self._by_name[0]
        return slice(0) if code is None else slice(starts[code], starts[code + 1])

    @cached_property
    def _values(self) -> Floats:
        return np.broadcast_to(1.0, len(self.codes)) if self.values is None else self.values

    @cached_property
    def _counts(self) -> NDArray[Any]:
        return np.diff(self._by_name[0])

    @cached_property
    def _lengths(self) -> NDArray[Any]:
        return np.diff(self.offsets)

    @cached_property
    def _by_name(self) -> tuple[NDArray[Any], NDArray[np.int32], Floats | None]:
        """The same entries column by column: where each starts, and their cases and values."""
        # numpy sorts 16-bit numbers in linear time.
        order = np.argsort(self.codes.astype(np.min_scalar_type(len(self.names))), kind="stable")
        starts = np.concatenate([[0], np.bincount(self.codes, minlength=len(self.names)).cumsum()])
        cases = np.repeat(np.arange(self.size, dtype=np.int32), self._lengths)
        return starts, cases[order], None if self.values is None else self.values[order]

    @cached_property
    def _matrix(self) -> Any:
        """A 1 for each entry. By columns, as rows of ten entries spend their time on mispredicted loops."""
        from scipy.sparse import csc_array

        starts, cases, _ = self._by_name
        shape = (self.size, len(self.names))
        return csc_array((np.ones(len(cases)), cases, starts.astype(np.int32)), shape=shape)


Table = Dense | Sparse


def _row(position: int, name: str, value: float) -> Fact:
    return (case_key(position), value) if name == ALONE else (case_key(position), name, value)
