from random import Random

import pytest
import torch

from clustermark.nn.pretrained import Pretrained
from clustermark.nn.text_views.contextual import ContextualSubstitution
from clustermark.nn.text_views.edits import edit_count
from clustermark.pipeline.method_code import import_method
from clustermark.training.loop import take_step
from clustermark.training.text_views import write_views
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


@pytest.mark.parametrize("name", ["stackoverflow"])
def test_sccl_step(name, side, measure, dataset, device, tmp_path):
    """Batch 400, written views, both losses, every layer trained."""
    sccl, data = import_method(ROOT / "methods" / "sccl.py"), dataset(name)
    task, settings = (
        task_in(tmp_path, data.inputs(), data.classes, device=device),
        sccl.Settings(encoder=MINILM, views=("deletion",)),
    )
    network = sccl.Sccl(task, settings).train()
    network.head.move_to(network.backbone.embed(data.classes))
    stage = network.stage("joint", settings.steps)
    steps = stage.batches.steps(task, stage.name, 0)
    if side == "clustermark":
        measure(f"SCCL step on {name}", lambda: take_step(stage, next(steps)))
        return

    encoder, columns = network.backbone.encoder, [task.texts, *write_views(task, settings)]
    plain = PlainSccl(encoder.model, encoder.tokenizer, network.projection, network.head.centres.detach())

    def plain_step():
        rows = next(steps).rows.tolist()
        plain.step(*([texts[row] for row in rows] for texts in columns))

    measure(f"SCCL step on {name}", plain_step)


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
