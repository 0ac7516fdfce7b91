"""Running the models with ONNX Runtime, on the chosen device."""

import contextlib
import io
import os
from functools import cache
from pathlib import Path

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime

from hdsa_cli.analyze.network import Inputs, Outputs
from hdsa_cli.errors import DeviceError
from hdsa_cli.options import Device

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
FATAL_ONLY = 4
PACKAGE = Path(__file__).parent.parent
# A wheel carries the weights inside the package; a checkout has them at its top.
WEIGHTS = PACKAGE / "weights" if (PACKAGE / "weights").is_dir() else PACKAGE.parent.parent / "weights"


class Network:
    def __init__(self, path: Path, device: Device = Device.CPU) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the models are too small to gain from more
        options.log_severity_level = FATAL_ONLY
        onnxruntime.set_default_logger_severity(FATAL_ONLY)
        # `auto` is the CPU: a page takes it a few milliseconds, and starting CUDA takes seconds.
        on_cuda = device is Device.CUDA
        self.session = cuda_session(path, options) if on_cuda else onnxruntime.InferenceSession(path, options, [CPU])

    def __call__(self, inputs: Inputs) -> Outputs:
        feed = {name: np.asarray(array)[None] for name, array in zip(Inputs._fields, inputs, strict=True)}
        return Outputs(*(array[0] for array in self.session.run(None, feed)))


def cuda_session(path: Path, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    if CUDA not in onnxruntime.get_available_providers():
        raise DeviceError("--device cuda needs onnxruntime-gpu, which is not installed or not built for this platform")
    # Where CUDA fails, ONNX Runtime prints its reasons and carries on with the CPU.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        onnxruntime.preload_dlls()
        session = onnxruntime.InferenceSession(path, options, [CUDA, CPU])
    if CUDA not in session.get_providers():
        raise DeviceError(
            "--device cuda needs an NVIDIA GPU with its driver, and the CUDA libraries of hdsa's cuda extra"
        )
    session.disable_fallback()
    return session


@cache
def shipped_models(device: Device) -> tuple[Network, Network]:
    """The page model and the document model."""
    return Network(WEIGHTS / "page.onnx", device), Network(WEIGHTS / "document.onnx", device)
