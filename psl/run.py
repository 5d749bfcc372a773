"""One run of the `psl` command: read, learn, infer, write."""

import functools
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from psl import machine, memory
from psl.errors import DataError, NotSolvedError, PortingWarning, RuleError
from psl.files import options
from psl.files.documents import Node
from psl.files.loading import read_config, read_legacy
from psl.files.output import atom_lines, ground_rule_lines, write_predicates
from psl.files.project import ALL, INFER, LEARN, VALIDATION, Project
from psl.files.text import identity, make_folder, read_text, write_text
from psl.language.expressions import Atom
from psl.language.parser import parse_rules
from psl.language.terms import Constant
from psl.learning.evaluation import NothingToScoreError
from psl.native.threads import use_threads
from psl.result import Result
from psl.solving.solve import ROUNDED

_COMMAND_LINE = Path("command line")
#: What the libraries that are yet to load will take.
_CODE_BYTES = 60 << 20


def run(flags: Namespace) -> None:
    project = read_config(flags.config) if flags.config else read_legacy(flags.model, flags.data)
    _apply_flags(project, flags)
    say_once = functools.cache(_say)
    limit = flags.memory and max(flags.memory - machine.resident_memory() - _CODE_BYTES, 1)
    with warnings.catch_warnings(action="always", category=PortingWarning), memory.limited(limit):
        warnings.showwarning = lambda message, *_, **__: say_once(str(message))
        _Run(project, flags).run()


def _apply_flags(project: Project, flags: Namespace) -> None:
    """Flags win over every option in the files."""
    given = {}
    if flags.properties:
        given = options.parse_options(read_text(flags.properties).splitlines(), flags.properties)
    lines = [*flags.options, *["runtime.db.intids=true"] * flags.int_ids]
    # Java PSL 2.3 gives this flag a file of settings, and 2.4 a level.
    level = flags.log or (flags.log4j if (flags.log4j or "").isalpha() else None)
    for key, value in (
        ("inference.method", flags.infer),
        ("learn.method", flags.learn),
        ("log.level", level),
    ):
        lines += [f"runtime.{key}={value}"] if value else []
    if flags.learn is not None or flags.infer is not None:
        lines += [f"runtime.learn={flags.learn is not None}", f"runtime.inference={flags.infer is not None}"]
    given |= options.parse_options(lines, _COMMAND_LINE)
    for own in project.options.values():
        own |= given
    for name in flags.derive:
        project.declaration(name).derive = True
    for declaration in project.declarations.values():
        declaration.evaluations += [(Node(name, _COMMAND_LINE, name), {}, False) for name in flags.eval]
    idle = ("h2path", "postgres", "skipAtomCommit", *["log4j"] * (level != flags.log4j))
    project.ignored += [f"--{name}" for name in idle if vars(flags)[name] is not None]


class _Run:
    def __init__(self, project: Project, flags: Namespace) -> None:
        self.project, self.flags = project, flags
        self.is_quiet = self._text(ALL, "runtime.log.level").lower() in ("warn", "error", "fatal", "off")
        self.folder = flags.output or self._path(INFER, "runtime.inference.output.results.dir")

    def run(self) -> None:
        project = self.project
        if ignored := options.ignored(project):
            _say(f"These have no effect here: {', '.join(ignored)}.")
        if threads := project.option(ALL, "parallel.numthreads"):
            use_threads(threads.number(int, 1))
        if self.flags.estimate:
            for rule, terms, size in project.model(INFER, with_truths=False).estimate():
                print(f"{terms:16,.0f} terms {machine.spell_bytes(size):>10}  {rule}")
            return
        learns = project.flag(ALL, "runtime.learn", project.asks_for(LEARN))
        infers = project.flag(ALL, "runtime.inference", project.asks_for(INFER) or not learns)
        if not (learns or infers):
            raise DataError("Learning and inference are both switched off.", "Give --infer or --learn.")
        # Mistakes in these should show before the long work, not after it.
        atoms, settings = [_atom(text) for text in self.flags.explain], self._solver_settings()
        for atom in atoms:
            project.declaration(atom.predicate)
        self._spare_inputs(infers)
        if self.folder:
            make_folder(self.folder)
        if learns:
            self._learn(infers)
        if infers:
            self._infer(atoms, settings)

    def _spare_inputs(self, infers: bool) -> None:
        """Where letter case does not count, as on macOS, SMOKES.txt is also the file smokes.txt."""
        outputs = [Path(path) for path, _ in self._ground_rule_outputs() if path]
        if self.folder and infers:
            writes_all = self.project.flag(INFER, "runtime.output.atoms.all")
            declared = self.project.declarations.items()
            outputs += [
                self.folder / f"{key}.txt" for key, each in declared if writes_all or each.is_open(INFER)
            ]
        inputs = set(map(identity, self.project.files())) - {None}
        for path in outputs:
            if identity(path) in inputs:
                raise DataError(
                    f"{path} is an input, and the output would replace it.", "Write it elsewhere."
                )

    def _learn(self, infers: bool) -> None:
        from psl.learning.learn import learn

        project, name = self.project, self._text(LEARN, "runtime.learn.method") or "loss"
        settings = options.learner_settings(project, name)
        settings["loss"] = self.flags.loss or settings["loss"]
        if name.lower() != settings["method"]:
            _say(f"{name} is run as the nearest learner here: {settings['method']}.")
        if project.flag(ALL, "runtime.validation", project.asks_for(VALIDATION)):
            settings["validation"] = project.model(VALIDATION, progress=not self.is_quiet).compile()
        metric = next(iter(project.evaluations(LEARN)), None)
        compiled = project.model(LEARN, progress=not self.is_quiet).compile()
        learned = learn(compiled, metric=metric, scheduler=self.flags.scheduler, **settings)
        scored = f"{metric.metric} of {metric.predicate}" if metric else "loss"
        if learned.rules == compiled.rules:
            _say(f"No weights found improve on the given ones ({scored} {learned.before:.6f}), so they stay.")
        else:
            self._report(f"Learned: {scored} from {learned.before:.6f} to {learned.after:.6f}.")
        project.rules[ALL] = list(learned.rules[: len(project.rules[ALL])])

        filename = f"{project.path.stem}-learned.psl"
        paths = [self._path(LEARN, "runtime.learn.output.model.path"), self.folder and self.folder / filename]
        if self.flags.model and not any(paths):
            paths = [project.path.with_name(filename)]
        for path in filter(None, paths):
            write_text(path, [str(learned)])
            self._report(f"Wrote the learned rules to {path}.")
        if not any(paths):
            print(learned, end="", file=sys.stderr if infers else sys.stdout)
        if not infers and self._ground_rule_outputs():
            self._write_ground_rules(compiled.change(weights=learned.weights).solve())

    def _infer(self, atoms: list[Atom], settings: dict[str, Any]) -> None:
        project, evaluations = self.project, self.project.evaluations(INFER)
        if self.flags.eval and not evaluations:
            raise DataError("There are no truths to evaluate against.", "List them under `truth`.")
        model = project.model(INFER, with_truths=bool(evaluations), progress=not self.is_quiet)
        result = model.infer(**settings)
        with_observed = project.flag(INFER, "runtime.output.atoms.all")
        if not result.solved:
            remedy = "Raise the limit with -D admmreasoner.maxiterations=N."
            if self.folder:
                write_predicates(result.unfinished(), self.folder, with_observed, ".unfinished.txt")
                remedy += f" The values so far are in {self.folder / '*.unfinished.txt'}."
            raise NotSolvedError(
                f"Stopped at the limit of {result.iterations:,} iterations, short of the optimum.", remedy
            )

        self._report(
            f"Solved {result.term_count:,} terms: energy {result.energy:.8g}, "
            f"worst violation {result.violation:.1e}, "
            f"{result.iterations:,} iterations, {result.seconds:.2f} s."
        )
        if result.status == ROUNDED:
            _say(f"The whole values are not proved the best. None have an energy below {result.bound:.8g}.")
        if not result.grounding.database.variable_count:
            _say("There are no targets. List the atoms to infer under `targets`, or use --derive.")
        if result.untouched:
            self._report(f"{result.untouched:,} target(s) are in no ground rule, and are 0.")
        counts = result.term_counts().tolist()
        if idle := [
            str(rule.location) for rule, count in zip(result.rules, counts, strict=True) if not count
        ]:
            self._report(
                f"{len(idle):,} rule(s) have no ground rule, and so no effect. The first is at {idle[0]}."
            )
        if project.flag(INFER, "runtime.inference.output.results", True):
            if self.folder:
                write_predicates(result, self.folder, with_observed)
            elif not (atoms or self.flags.by_rule):
                sys.stdout.writelines(atom_lines(result, with_observed))
        self._write_ground_rules(result)
        for evaluation in evaluations:
            try:
                scores = evaluation.scorer(result.grounding.database, result.truths)(result.values)
            except NothingToScoreError as error:
                _say(error.problem)
                continue
            listed = ", ".join(f"{name}: {score:.6f}" for name, score in scores.items())
            print(f"Evaluation of {evaluation.predicate.upper()} ({evaluation.evaluator}) -- {listed}")
        for rule, count, dissatisfaction, energy in result.by_rule() if self.flags.by_rule else ():
            print(
                f"{count:12,} groundings  dissatisfaction {dissatisfaction:<12.6g} "
                f"energy {energy:<12.6g} {rule}"
            )
        for atom in atoms:
            print(result.explain(atom.predicate, *map(_constant, atom.arguments)))

    def _solver_settings(self) -> dict[str, Any]:
        name = self._text(INFER, "runtime.inference.method") or "admm"
        settings = {"solver": options.solver_named(name), "scheduler": self.flags.scheduler}
        if settings["solver"] not in name.lower():
            _say(f"{name} is run as {settings['solver']}.")
        if node := self.project.option(INFER, "admmreasoner.maxiterations"):
            settings["max_iterations"] = node.number(int, 1)
        return settings if self.flags.tolerance is None else {**settings, "tolerance": self.flags.tolerance}

    def _ground_rule_outputs(self) -> list[tuple[str | Path, bool]]:
        """Each path, which is empty for stdout, and whether it is to have the satisfactions."""
        destination = self.flags.groundrules
        if destination is None and self.project.flag(INFER, "runtime.inference.output.groundrules"):
            destination = self._path(INFER, "runtime.inference.output.groundrules.path") or ""
        return [
            each for each in ((destination, False), (self.flags.satisfaction, True)) if each[0] is not None
        ]

    def _write_ground_rules(self, result: Result) -> None:
        for path, with_satisfaction in self._ground_rule_outputs():
            _write(path, ground_rule_lines(result, with_satisfaction))

    def _text(self, phase: str, key: str) -> str:
        node = self.project.option(phase, key)
        return node.text() if node else ""

    def _path(self, phase: str, key: str) -> Path | None:
        """As in Java PSL, output paths start from the working folder."""
        return Path(text) if (text := self._text(phase, key)) else None

    def _report(self, message: str) -> None:
        if not self.is_quiet:
            _say(message)


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _write(path: str | Path, lines: Iterable[str]) -> None:
    if path:
        write_text(Path(path), lines)
    else:
        sys.stdout.writelines(lines)


def _atom(text: str) -> Atom:
    remedy = "Write it as in a rule, such as Knows('Anna', 'Bob')."
    try:
        (rule,) = parse_rules(f"{text} .")
    except (RuleError, ValueError):
        raise RuleError(f"{text!r} is not an atom.", remedy) from None
    if not isinstance(rule.expression, Atom):
        raise RuleError(f"{text!r} is not one atom.", remedy)
    return rule.expression


def _constant(argument: Any) -> str:
    """The shell often strips the quotes, and a variable would mean nothing here."""
    return argument.text if isinstance(argument, Constant) else argument.name
