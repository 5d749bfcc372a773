import json
import math
import os
import socket
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from typer.testing import CliRunner

from generation import WriterError
from generation.baselines.paper.batches import Inputs
from generation.baselines.paper.task import PaperTask
from generation.baselines.paper.variants import VARIANTS
from generation.baselines.recurrent.task import RecurrentTask
from generation.model import Sizes
from generation.training.devices import on_device, this_worker
from generation.training.loop import Schedule, checkpoint_of, train
from generation.training.transformer import TransformerTask
from generation.weights import SHIPPED_WEIGHTS, load_weights
from softchef.cli import app
from softchef.commands.train import Model
from tests.generation.cooks import CPU, TINY

#: torchrun, but for the socket of its store, which would listen on every interface.
TORCHRUN = """
import functools, socket, sys
from torch.distributed import TCPStore, run
from torch.distributed.elastic.rendezvous import static_tcp_rendezvous

listener = socket.create_server(("127.0.0.1", 0))
address = ["--master-addr", "127.0.0.1", "--master-port", str(listener.getsockname()[1])]
static_tcp_rendezvous.TCPStore = functools.partial(TCPStore, master_listen_fd=listener.detach())
run.main([*address, *sys.argv[1:]])
"""


@pytest.fixture(params=["recurrent", "transformer", "prior-name"])
def make_task(request, cooks):
    def make():
        torch.set_num_threads(1)
        torch.manual_seed(0)
        task = {
            "recurrent": lambda: RecurrentTask(cooks, None, 0),
            "transformer": lambda: TransformerTask(cooks, None, 0, has_gpu=False, sizes=Sizes(400, 64, 1)),
            "prior-name": lambda: PaperTask(cooks, request.param, TINY, None, 0),
        }[request.param]()
        task.batch_tokens = 200
        return task

    return make


def interrupt(figures):
    if figures["steps"] == 2:
        raise KeyboardInterrupt


def test_a_resumed_run_ends_with_the_very_weights_of_an_unbroken_one(make_task, tmp_path):
    schedule, unbroken, resumed, reports = Schedule(steps=4), make_task(), make_task(), []
    train(unbroken, tmp_path / "a", schedule, CPU, print)
    with pytest.raises(KeyboardInterrupt):
        train(make_task(), tmp_path / "b", schedule, CPU, interrupt, checkpoint_minutes=0)
    with pytest.raises(WriterError, match=r"cannot resume.*another run.*delete this file"):
        train(resumed, tmp_path / "b", replace(schedule, steps=5), CPU, print)
    train(resumed, tmp_path / "b", schedule, CPU, reports.append, checkpoint_minutes=0)
    assert [report["steps"] for report in reports] == [3, 4]
    torch.testing.assert_close(resumed.model.state_dict(), unbroken.model.state_dict(), rtol=0, atol=0)
    assert not checkpoint_of(tmp_path / "b").exists()


def test_bfloat16_computes_nearly_the_same_and_keeps_whole_weights(make_task, tmp_path):
    reports = []
    for has_bfloat16 in (False, True):
        task = make_task()
        train(
            task, tmp_path / "w", Schedule(steps=1), replace(CPU, has_bfloat16=has_bfloat16), reports.append
        )
        assert {weights.dtype for weights in task.model.parameters()} == {torch.float32}
        reports[-1]["sum"] = sum(weights.sum().item() for weights in task.model.parameters())
    single, half = reports
    assert half["sum"] != single["sum"]
    assert half["validation_perplexity"] == pytest.approx(single["validation_perplexity"], rel=0.02)


def test_a_diverged_run_says_so_and_writes_nothing(cooks, tmp_path):
    task = PaperTask(cooks, "enc-dec", TINY, None, 0)
    task.model.piece_bias.data.fill_(math.nan)
    with pytest.raises(WriterError, match=r"diverged.*--rate"):
        train(task, tmp_path / "w", Schedule(steps=1), CPU, print)
    assert not list(tmp_path.iterdir())


def test_a_batch_moves_whole_to_the_model_s_device():
    inputs, steps = on_device(
        (Inputs(*torch.zeros(6, 1)), torch.zeros(1)), torch.nn.Linear(1, 1, device="meta")
    )
    assert inputs.priors.is_meta and steps.is_meta


def test_two_processes_take_the_step_that_one_takes_on_both_batches(cooks, cooks_folder, tmp_path):
    task = PaperTask(cooks, "enc-dec", TINY, None, 0)
    task.save(tmp_path / "start", {})
    command = [
        sys.executable,
        "-c",
        TORCHRUN,
        "--nproc-per-node",
        "2",
        "-m",
        "--",
        "softchef",
        "train",
        cooks_folder,
    ]
    command += [
        "--model",
        "enc-dec",
        "--steps",
        "1",
        "--start",
        tmp_path / "start",
        "--out",
        tmp_path / "two",
    ]
    on_loopback = {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1), "CUDA_VISIBLE_DEVICES": ""}
    subprocess.run(command, env=os.environ | on_loopback, check=True, timeout=300)

    batches = task.batches()
    both = next(batches) + next(batches)
    task.batches, task.batch_tokens = lambda: iter([both, both]), 2 * task.batch_tokens
    with this_worker() as worker:
        train(task, tmp_path / "one", Schedule(steps=1), worker, print)
    start, one, two = (load_file(tmp_path / name) for name in ("start", "one", "two"))
    steps = (torch.cat([(run[name] - start[name]).flatten() for name in start]) for run in (one, two))
    assert torch.cosine_similarity(*steps, dim=0) > 0.98


def run(*arguments):
    return CliRunner().invoke(app, ["train", *map(str, arguments)])


def test_the_command_trains_the_recurrent_writer_for_a_time_on_a_cpu(toy_folder, tmp_path):
    result = run(toy_folder, "--out", tmp_path / "w.safetensors", "--minutes", "0.001")
    assert json.loads(result.stderr.splitlines()[-1])["tokens"] > 0
    assert "shake" in load_weights(tmp_path / "w.safetensors").vocabulary.words


def test_the_shipped_weights_can_be_trained_further(toy_folder, tmp_path):
    assert run(toy_folder, "--out", tmp_path / "w", "--steps", 1, "--start", SHIPPED_WEIGHTS).exit_code == 0
    before, after = load_weights(), load_weights(tmp_path / "w")
    assert after.tokenizer.get_vocab() == before.tokenizer.get_vocab()
    assert 0 < (after.network.gain - before.network.gain).abs().max() < 0.001


def test_the_command_offers_each_model_of_the_paper():
    assert set(Model) == {"writer", "transformer", "recurrent", *VARIANTS}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--minutes", "nan"], "give a number above 0"),
        (["--steps", "0"], "give a number above 0"),
        (["--model", "gpt"], "prior-name"),
        (["--paper-sizes"], "is for a model of the paper"),
        (["--model", "enc-dec"], "no recipe within the paper's limits"),
        (["--start", __file__], "cannot read the writer's weights"),
        (["--model", "recurrent", "--start", SHIPPED_WEIGHTS], "not the recurrent writer's weights"),
        (["--out", f"{__file__}/w"], "exists"),
    ],
)
def test_bad_options_are_refused_before_training(options, message, toy_folder, tmp_path):
    result = run(toy_folder, *options, *([] if "--out" in options else ["--out", tmp_path / "w"]))
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_list_of_commands_loads_no_part_of_generation():
    code = "import sys, softchef.cli as c; c.app(['--help'], standalone_mode=False); print(*sys.modules)"
    words = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "train" in words
    assert not {"torch", "generation.errors"} & set(words)
