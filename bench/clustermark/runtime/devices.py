"""Choosing a device and making its work repeatable."""

import ctypes
import gc
import os
import platform
import random

import numpy as np
import torch

from clustermark.errors import ClustermarkError, unknown

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def choose_device(name: str = "auto") -> torch.device:
    """`auto` takes CUDA, else MPS, else the CPU. Under torchrun, each process takes the GPU of its rank."""
    has_mps = torch.backends.mps.is_available() and "TORCHELASTIC_RUN_ID" not in os.environ  # gloo cannot use it.
    counts = {"cuda": torch.cuda.device_count(), "mps": int(has_mps), "cpu": 1}
    if name == "auto":
        name = next(kind for kind, count in counts.items() if count)
    kind, colon, index = name.partition(":")
    if kind not in counts or (colon and not index.isdecimal()):
        raise unknown("device", name, ["auto", *counts])
    if kind == "cuda" and not colon and "TORCHELASTIC_RUN_ID" in os.environ:
        index = os.environ["LOCAL_RANK"]
        name = f"cuda:{index}"
    if int(index or 0) >= counts[kind]:
        available = ", ".join(kind for kind, count in counts.items() if count)
        raise ClustermarkError(f"this machine has no device {name!r}; it has: {available}")
    return torch.device(kind, int(index or 0)) if kind == "cuda" else torch.device(kind)


def wants_determinism() -> bool:
    return os.environ.get("CLUSTERMARK_DETERMINISTIC", "1") != "0"


def prepare_device(device: torch.device) -> None:
    """Ask for deterministic kernels, and for an allocator that keeps its memory between steps."""
    if device.type == "cuda":
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.cuda.set_device(device)
    if device.type != "cpu":
        torch.use_deterministic_algorithms(wants_determinism(), warn_only=device.type == "mps")
        torch.backends.cudnn.benchmark = not wants_determinism()
        torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    elif platform.libc_ver()[0] == "glibc":
        # By default each large tensor is mapped afresh and pays a page fault for every 4 KiB.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**27)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def release_memory(device: torch.device) -> None:
    """Give back what earlier work left with the allocators, so that the next peak is the next work's own."""
    gc.collect()
    if device.type == "cuda":
        torch.cuda.empty_cache()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def seed_device(device: torch.device, seed: int) -> None:
    # torch.manual_seed would also queue a call, with its stack trace, for every kind of device not in use.
    torch.default_generator.manual_seed(seed)
    if device.type != "cpu":
        torch.get_device_module(device).manual_seed(seed)


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)


def wait_for(device: torch.device) -> None:
    if device.type != "cpu":
        torch.accelerator.synchronize(device)
