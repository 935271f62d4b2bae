import time
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean, median, stdev

import pytest
import torch
from sklearn.cluster import KMeans
from torch.nn.functional import normalize

from clustermark.encoders.pretrained import Pretrained
from clustermark.encoders.text import TextEncoder
from clustermark.engine.method_code import import_method
from clustermark.runtime.devices import wait_for
from clustermark.runtime.precision import has_bfloat16, keeping_float32
from clustermark.toolkit.kmeans import kmeans
from clustermark.toolkit.loop import take_step
from clustermark.toolkit.text_features import PAPER_ENCODER
from clustermark.toolkit.text_views import write_views
from clustermark.views.text.contextual import ContextualSubstitution
from clustermark.views.text.edits import edit_count
from plain_loop import PlainSccl
from support import DISTILBERT, MINILM, ROOT, task_in

TEXT_SETS = [
    "agnews",
    "searchsnippets",
    "stackoverflow",
    "biomedical",
    "googlenews-ts",
    "googlenews-t",
    "googlenews-s",
    "tweet",
]
SCCL_ENCODERS = {"MiniLM": MINILM, "DistilBERT": PAPER_ENCODER}


def product_rate(device):
    """GFLOP/s in float32 on large square matrices: the median of nine products, after one of warm-up."""
    matrix, seconds = torch.randn(3072, 3072, device=device), []
    for _ in range(10):
        start = time.perf_counter()
        matrix @ matrix
        wait_for(device)
        seconds.append(time.perf_counter() - start)
    return 2 * len(matrix) ** 3 / median(seconds[1:]) / 1e9


def float32_share(stage, steps, encoder, device):
    """Of the machine's rate, counting only the linear layers on real tokens: the median of three steps."""
    tokens, seconds = [], []
    encoder.register_forward_pre_hook(lambda _, inputs: tokens.append(len(inputs[0].values)))
    before = product_rate(device)
    with keeping_float32(True):
        for step in islice(steps, 3):
            start = time.perf_counter()
            take_step(stage, step)
            wait_for(device)
            seconds.append(time.perf_counter() - start)
    # Forward and backward, each weight of a linear layer meets each token in three multiply-adds.
    weights = sum(part.numel() for name, part in encoder.named_parameters() if ".layer." in name and part.ndim == 2)
    rate = median(6 * weights * count / took / 1e9 for count, took in zip(tokens, seconds, strict=True))
    limit = (before + product_rate(device)) / 2
    return f"{rate:.0f} GFLOP/s on real tokens in float32, {rate / limit:.0%} of the machine's {limit:.0f}"


@pytest.mark.parametrize("name", ["stackoverflow", "tweet", "searchsnippets"])
@pytest.mark.parametrize("model", SCCL_ENCODERS)
def test_sccl_step(model, name, side, measure, dataset, device, tell, tmp_path, monkeypatch):
    """Batch 400, written views, both losses, every layer trained. The authors do not ask for deterministic kernels."""
    monkeypatch.setenv("CLUSTERMARK_DETERMINISTIC", "1" if side == "clustermark" else "0")
    on_gpu = device.type != "cpu"  # Its steps are so short that a few would time only the growth of its memory pool.
    sccl, data = import_method(ROOT / "methods" / "sccl.py"), dataset(name)
    task = task_in(tmp_path, data.inputs(), data.classes, device=device)
    settings = sccl.Settings(encoder=SCCL_ENCODERS[model], views=("deletion",))
    network = sccl.Sccl(task, settings).train()
    network.head.move_to(network.backbone.embed(data.classes))
    stage = network.stage("joint", settings.steps)
    steps = stage.batches.draw(task, stage.name, 0)
    encoder, group = network.backbone.encoder, f"SCCL step of {model} on {name}"
    if side == "clustermark":
        measure(group, lambda: take_step(stage, next(steps)), rounds=30 if on_gpu else 3)
        if not on_gpu:
            tell(f"{group}: {float32_share(stage, steps, encoder, device)}")
        return

    columns = [task.texts, *write_views(task, settings)]
    plain = PlainSccl(encoder.model, encoder.tokenizer, network.projection, network.head.centres.detach())

    def plain_step():
        rows = next(steps).rows.tolist()
        plain.step(*([texts[row] for row in rows] for texts in columns))

    measure(group, plain_step, rounds=7 if on_gpu else 2)


@pytest.mark.parametrize("theirs", ["float32", "bfloat16"])
def test_encoding(theirs, side, measure, dataset, device, tmp_path):
    """256 texts from each of the eight sets, set by set, cut to 32 tokens. Both sides tokenise."""
    from sentence_transformers import SentenceTransformer

    if theirs == "bfloat16" and not has_bfloat16(device):
        pytest.skip("needs native bfloat16")
    task_in(tmp_path, [], device=device)
    sets = [dataset(name).inputs()[:256] for name in TEXT_SETS]
    if side == "clustermark":
        encoder = TextEncoder.load(Pretrained.find(MINILM), 32).to(device)
    else:
        encoder = SentenceTransformer(MINILM, device=str(device)).to(getattr(torch, theirs))
        encoder.max_seq_length = 32
    measure(f"Encoding 2,048 texts, against {theirs}", lambda: [encoder.encode(texts) for texts in sets])


@cache
def news_embeddings(data, device):
    return normalize(TextEncoder.load(Pretrained.find(MINILM), 32).to(device).encode(data.inputs()))


def test_kmeans_read_out(side, measure, dataset, device, tell, tmp_path):
    """K = 152 with ten starts, on the embeddings of googlenews-t. Each round has another seed."""
    task_in(tmp_path, [], device=device)
    points, inertias = news_embeddings(dataset("googlenews-t"), device), []
    array = points.cpu().numpy()
    inertia = {
        "clustermark": lambda seed: kmeans(points, 152, seed).inertia,
        "baseline": lambda seed: KMeans(152, n_init=10, random_state=seed).fit(array).inertia_,
    }[side]
    measure("k-means read-out", lambda: inertias.append(inertia(len(inertias))))
    tell(f"k-means read-out, {side}: inertia {fmean(inertias):.0f} ± {stdev(inertias):.0f}")


def test_contextual_substitution(side, measure, dataset, device, tmp_path):
    """Twelve texts from each of the eight sets."""
    task_in(tmp_path, [], device=device)
    texts = [text for name in TEXT_SETS for text in dataset(name).inputs()[:12]]
    substitution = ContextualSubstitution(Pretrained.find(DISTILBERT), device)
    model, tokenizer = substitution.model, substitution.tokenizer

    @torch.no_grad()
    def one_word_at_a_time():
        for words in map(str.split, texts):
            for place in Random(0).sample(range(len(words)), edit_count(len(words), 0.2)):
                words[place] = tokenizer.mask_token
                tokens = tokenizer(" ".join(words), return_tensors="pt").to(device)
                best = model(**tokens).logits[tokens["input_ids"] == tokenizer.mask_token_id][0].topk(100)
                words[place] = tokenizer.decode(best.indices[best.values.softmax(0).multinomial(1)])

    batched = lambda: substitution(texts, 0.2, seed=0)  # noqa: E731
    measure("Contextual substitution of 96 texts", batched if side == "clustermark" else one_word_at_a_time, rounds=2)
