"""One depth-first walk over all of a rule's atoms, so that no partial join is ever stored."""

from typing import NamedTuple

from psl.facts.index_kernels import OBSERVED, Source, decoded, mixed, source_at
from psl.native import Floats, FloatTable, Ints, IntTable, Packed, inner, kernel, unpacker

# What an unlisted atom does to a binding: ends it, counts as 0, marks it, or is what lets it through.
JOINED, OPTIONAL, REQUIRED, EXCLUDED = range(4)
# What a step does with a column: looks it up, binds a variable, or checks one that it has just bound.
KEY, BIND, REPEAT = range(3)
# Conditions. The last two are followed by their forms that order by number.
EQUAL, UNEQUAL, BEFORE, NOT_BEFORE = 0, 1, 2, 4
# Places in `Walk.state`.
DEPTH, ENTERING = range(2)

#: A term whose distance can never pass this is left out.
NEGLIGIBLE = 1e-12
#: Rows looked at in one call, so that Ctrl-C is seen within a fraction of a second.
_WORK_PER_CALL = 8_000_000


class Step(NamedTuple):
    """Attributes:
    columns: A code and a role for each column of the table.
    conditions: An operator and two codes for each condition that can be checked after this step.
    enumerates: 1 if the step binds variables, and so can match many rows.
    back: The nearest earlier step that enumerates, or -1.
    slot: Where the atom's variable goes in the output row, or -1.
    needs_target: 1 if a binding with no target so far can never gain one.
    forks: 1 if the plan's second row of steps enumerates another atom here. Each binding takes the shorter.
    """

    columns: IntTable
    conditions: IntTable
    mode: int
    enumerates: int
    back: int
    slot: int
    needs_target: int
    forks: int


class Walk(NamedTuple):
    """Attributes:
    scales: The coefficient of each step's atom.
    row: The output row being built: the variables' constants, then the open atoms' variables.
    cursors: For each depth: its next position, its end, the targets and missing atoms before it, and
        where its row of steps begins.
    totals: Before each step: the term's constant, the most its distance can be, and a sample's weight.
    """

    steps: Packed
    sources: Packed
    scales: Floats
    ranks: IntTable
    row: IntTable
    cursors: IntTable
    totals: FloatTable
    state: Ints


class Share(NamedTuple):
    """Take only part `part` of `parts` of the rows at step `depth`; or take random samples."""

    depth: int
    part: int
    parts: int
    samples: int
    only_missing: int


step_at = unpacker(Step)


@inner
def _matches(step: Step, source: Source, position: int, row: IntTable) -> bool:
    for column in range(len(step.columns)):
        code, symbol = step.columns[column, 0], source.rows[position, column]
        if step.columns[column, 1] == BIND:
            row[0, code] = symbol
        elif decoded(row, 0, code) != symbol:
            return False
    return True


@inner
def _candidates(walk: Walk, number: int) -> tuple[int, int]:
    """The positions of the rows that a step may match."""
    columns, source, key = step_at(walk.steps, number).columns, source_at(walk.sources, number), 0
    for column in range(len(columns)):
        if columns[column, 1] == KEY:
            key = mixed(key, decoded(walk.row, 0, columns[column, 0]), source.stride)
    key &= len(source.starts) - 2
    return int(source.starts[key]), int(source.starts[key + 1])


@inner
def _holds(conditions: IntTable, row: IntTable, ranks: IntTable) -> bool:
    for at in range(len(conditions)):
        operator = conditions[at, 0]
        left, right = decoded(row, 0, conditions[at, 1]), decoded(row, 0, conditions[at, 2])
        if operator < BEFORE:
            if (left == right) != (operator == EQUAL):
                return False
        elif (ranks[operator & 1, left] < ranks[operator & 1, right]) != (operator < NOT_BEFORE):
            return False
    return True


@kernel
def advance(walk: Walk, share: Share, rows: IntTable, constants: Floats) -> int:
    """Go on with a walk, and return how many rows it wrote. It is over when its depth is below 0.

    Sampling is Knuth's estimator: each descent takes one random row at each step, and stands for
    the product of the choices. The sums of rows found and looked at go to the first two `constants`.
    """
    row, cursors, totals = walk.row, walk.cursors, walk.totals
    depth, entering = int(walk.state[DEPTH]), walk.state[ENTERING] == 1
    count, work, depths = 0, 0, len(cursors) - 1
    samples_left, random = share.samples, 1
    while count < len(rows) and work < _WORK_PER_CALL:
        if depth < 0:
            samples_left -= 1
            if samples_left <= 0:
                break
            depth, entering = 0, True
        if entering and step_at(walk.steps, depth).forks:
            first, second = _candidates(walk, depth), _candidates(walk, depths + depth)
            cursors[depth, 4] = depths if second[1] - second[0] < first[1] - first[0] else 0
        number = cursors[depth, 4] + depth
        step, source = step_at(walk.steps, number), source_at(walk.sources, number)

        if entering:
            position, end = _candidates(walk, number)
            size = end - position
            if share.samples:
                weight = totals[depth, 2] * (size if step.enumerates else 1)
                totals[depth + 1, 2] = weight
                constants[1] += max(weight, totals[depth, 2])
                if step.enumerates and size:
                    random = random * 6364136223846793005 + 1442695040888963407
                    position += ((random >> 32) & 0xFFFFFFFF) * size >> 32
                    end = position + 1
            elif depth == share.depth:
                end = position + size * (share.part + 1) // share.parts
                position += size * share.part // share.parts
            cursors[depth, 1] = end
        else:
            position, end = int(cursors[depth, 0]), int(cursors[depth, 1])

        passed = False
        while True:
            found = -1
            while position < end and found < 0:
                if _matches(step, source, position, row):
                    found = position
                position += 1
                work += 1
            if (found < 0 and step.mode == JOINED) or (found >= 0 and step.mode == EXCLUDED):
                break

            scale, value, variable = walk.scales[number], 0.0, OBSERVED
            if found >= 0:
                value = source.values[min(found, len(source.values) - 1)]
                variable = source.variables[min(found, len(source.variables) - 1)]
            elif step.mode == REQUIRED:
                variable = -2 - step.slot
            targets = cursors[depth, 2] + (variable != OBSERVED)
            ceiling = totals[depth, 1] + (scale * value - max(scale, 0.0) if variable == OBSERVED else 0.0)
            passed = ceiling > NEGLIGIBLE and targets >= step.needs_target
            if passed and _holds(step.conditions, row, walk.ranks):
                if step.slot >= 0:
                    row[0, step.slot] = variable
                totals[depth + 1, 0], totals[depth + 1, 1] = totals[depth, 0] + scale * value, ceiling
                cursors[depth + 1, 2], cursors[depth + 1, 3] = targets, cursors[depth, 3] + (variable < -1)
                break
            passed = False
            if not step.enumerates:
                break

        work += 1
        cursors[depth, 0] = position
        entering = passed and depth + 1 < depths
        if entering:
            cursors[depth + 1, 4] = cursors[depth, 4]
            depth += 1
            continue
        if passed and cursors[depth + 1, 3] >= share.only_missing:
            if share.samples:
                constants[0] += totals[depth + 1, 2]
            else:
                for column in range(rows.shape[1]):
                    rows[count, column] = row[0, column]
                constants[count] = totals[depth + 1, 0]
                count += 1
        if not (passed and step.enumerates):
            depth = step.back
    walk.state[DEPTH], walk.state[ENTERING] = depth, entering
    return count
