"""Making a device's work repeatable, and managing its memory."""

import ctypes
import gc
import os
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def wants_determinism() -> bool:
    return os.environ.get("CLUSTERMARK_DETERMINISTIC", "1") != "0"


@contextmanager
def using_device(device: torch.device) -> Iterator[None]:
    """Inside the block a GPU is the current one, with deterministic kernels and no TF32. torch is then as it was."""
    with ExitStack() as undo:
        if device.type == "cuda":
            # CUBLAS_WORKSPACE_CONFIG stays unset: torch no longer needs it, and parses it for every product.
            undo.enter_context(torch.cuda.device(device))
        if device.type != "cpu":
            warn_only = torch.is_deterministic_algorithms_warn_only_enabled()
            undo.callback(
                torch.use_deterministic_algorithms, torch.are_deterministic_algorithms_enabled(), warn_only=warn_only
            )
            torch.use_deterministic_algorithms(wants_determinism(), warn_only=device.type == "mps")
            undo.enter_context(_setting(torch.backends.cudnn, "benchmark", not wants_determinism()))
            undo.enter_context(_setting(torch.utils.deterministic, "fill_uninitialized_memory", False))
            undo.enter_context(_without_tf32(torch.backends.cudnn, torch.backends.cudnn.conv))  # type: ignore[attr-defined]
            undo.enter_context(_without_tf32(torch.backends.cuda.matmul, torch.backends.cuda.matmul))
        yield


@contextmanager
def _setting(owner: object, name: str, value: object) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


@contextmanager
def _without_tf32(backend: Any, operation: Any) -> Iterator[None]:
    """torch has two switches. Only the newer can always be read, and only the older sets both."""
    was_on = operation.fp32_precision == "tf32"
    backend.allow_tf32 = False
    try:
        yield
    finally:
        backend.allow_tf32 = was_on


def keep_freed_memory() -> None:
    """By default glibc maps each large tensor afresh, which costs a page fault for every 4 KiB at every step."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**27)
        libc.mallopt(_M_TRIM_THRESHOLD, -1)


def release_memory(device: torch.device) -> None:
    """Give back what earlier work left with the allocators, so that the next peak is the next work's own."""
    gc.collect()
    if device.type == "cuda":
        torch.cuda.empty_cache()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def wait_for(device: torch.device) -> None:
    if device.type != "cpu":
        torch.accelerator.synchronize(device)
