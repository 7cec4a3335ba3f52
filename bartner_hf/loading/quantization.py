"""How layers are coded in int8, and their products in the torch backend. docs/performance.md gives the reasons."""

import platform
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from ..model.errors import BartNerError
from ..model.kernels import Kernel, Kernels, call_each, joined
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor, as_document

# Shows which channels run large. That is a trait of the weights far more than of the text, so one sample serves all
# models, and a result never depends on what else the user has tagged.
_SAMPLE = (
    "Maria Okafor, the chair of Northwind Shipping, told reporters in Lisbon on Tuesday that talks would go on.",
    "The Danish side beat Glasgow Rangers 2-1 (halftime 0-1) before a crowd of 41,500.",
    "SHARES FALL AS CENTRAL BANK RAISES RATES",
    "Toronto 2019-03-14",
    "4. Kenji Sato (Japan) 1:02.35",
    '"We did not expect it," he said, adding that prices may rise by 3.5 percent next year.',
    "History of myocardial infarction, stroke or severe renal impairment within the past 6 months",
    "Patients aged 18 to 65 years with HbA1c > 7.5% despite metformin 1000 mg twice daily.",
    "my legs and lower back ached so badly that I could not sleep",
    "Expression of the IL-2 gene in human T cells requires NF-kappa B.",
)
# Some encoders, such as ModernBERT, give a few layers inputs in the thousands on a few subwords. Those stay in fp32.
_HUGE = 150


@dataclass(frozen=True)
class Channels:
    """A layer's input is coded as `(input - means) * factors`, in steps that differ by row, with `zero` for 0."""

    means: Tensor
    factors: Tensor
    zero: int


class _Recorder(Kernels):
    exact = False

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[Any, list[Tensor]] = defaultdict(list)

    def make(self, linears: Sequence[nn.Linear]) -> Kernel:
        def record(hidden: Tensor) -> Tensor:
            self.inputs[linears].append(hidden.flatten(0, -2))
            return call_each(hidden, linears)

        return record


class Int8Kernels(Kernels):
    """Each row of the input has its own scale, and each output channel of the weights."""

    exact = False

    def __init__(self, channels: dict[Any, Channels]) -> None:
        super().__init__()
        self._channels = channels

    def make(self, linears: Sequence[nn.Linear]) -> Kernel | None:
        return (
            int8_kernel(*joined(linears), self._channels[linears])
            if linears in self._channels
            else super().make(linears)
        )


def describe_channels(inputs: Tensor, weight: Tensor, *, centre: bool = True) -> Channels:
    """Share each channel's size evenly between the input and the weights, as in SmoothQuant (Xiao et al. 2023)."""
    means = inputs.mean(dim=0) * centre
    centred = inputs - means
    spreads = centred.square().mean(dim=0).sqrt()
    spreads = spreads.clamp(min=spreads.median() + 1e-8)  # a channel that the sample left quiet may yet fire
    factors = ((weight.square().mean(dim=0).sqrt() + 1e-8) / spreads).sqrt()
    low, high = (centred * factors).aminmax(dim=1)
    share = (-low / (high - low)).nan_to_num(0.5).median()
    return Channels(means, factors, int((255 * share).clamp(8, 247)))


def coded_layer(weight: Tensor, bias: Tensor, channels: Channels) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The weights' codes and scales, what is added to the input after its factors, and the bias that goes with that."""
    shift, bias = -channels.means * channels.factors, bias + weight @ channels.means
    weight = weight / channels.factors
    # Without VNNI, a processor adds each two neighbouring products in 16 bits, and saturates. That cannot happen if two
    # weights of one sign sum to at most 128, which is finer than the usual remedy of 7-bit weights.
    pairs = weight.unflatten(1, (-1, 2))
    largest = torch.maximum(pairs.sum(dim=2).abs().amax(dim=1), weight.abs().amax(dim=1))
    scales = largest.clamp(min=1e-12) / 127
    return (weight / scales[:, None]).round(), scales, shift, bias


def int8_kernel(weight: Tensor, bias: Tensor, channels: Channels) -> Kernel:
    operators: Any = torch.ops.onednn
    factors, zero = channels.factors, channels.zero
    codes, scales, shift, bias = coded_layer(weight, bias, channels)
    packed = operators.qlinear_prepack(codes.to(torch.int8), [64, weight.shape[1]])
    # oneDNN would work out the share of the input's zero point again at every call.
    without_zero = -zero * codes.sum(dim=1) * scales
    no_zeros, rounding = torch.zeros_like(scales, dtype=torch.long), torch.tensor(zero + 0.5)
    multiply = operators.qlinear_pointwise.default

    def kernel(hidden: Tensor) -> Tensor:
        rows = torch.addcmul(shift, hidden.flatten(0, -2), factors)
        steps = torch.maximum(rows.amax(1, keepdim=True) / (255 - zero), rows.amin(1, keepdim=True) / -zero)
        steps.clamp_(min=1e-12)
        coded = torch.addcdiv(rounding, rows, steps, out=rows).to(torch.uint8)
        product = multiply(coded, 1.0, 0, packed, scales, no_zeros, without_zero, 1.0, 0, torch.float32, "none", [], "")
        return torch.addcmul(bias, product, steps, out=product).view(*hidden.shape[:-1], -1)

    return kernel


def quantize_for_tagging(model: BartForPointerNER, processor: BartNerProcessor) -> None:
    """Make the pipeline multiply in int8. The weights stay as they are, so the model trains and saves in fp32."""
    if model.device.type != "cpu" or model.dtype != torch.float32:
        raise BartNerError(f"int8 is for an fp32 model on a CPU, not for {model.dtype} on {model.device}")
    if platform.machine().lower() not in ("x86_64", "amd64") or not torch.backends.mkldnn.is_available():
        raise BartNerError("int8 needs an x86-64 processor, and a build of PyTorch with oneDNN")
    model.kernels = Int8Kernels(channels_of(model, sample_inputs(model, processor)))


def sample_inputs(model: BartForPointerNER, processor: BartNerProcessor) -> dict[Any, Tensor]:
    """Each group of layers that share an input, with the rows that it gets from the sample."""
    cuts = processor.cut([as_document(text) for text in _SAMPLE])
    batch: dict[str, Any] = processor.collate([window for cut in cuts for window in cut.windows])
    with torch.no_grad(), (recorder := _Recorder()).in_use():
        model.generate(**batch, num_beams=1, max_new_tokens=8)
        if model.config.verifier:
            model.verify(**batch)
    return {linears: torch.cat(inputs) for linears, inputs in recorder.inputs.items()}


@torch.no_grad()
def channels_of(model: BartForPointerNER, samples: dict[Any, Tensor]) -> dict[Any, Channels]:
    """For the layers that are to multiply in int8. Those that give scores are small, and stay exact."""
    scoring = (model.head.span_scorer, model.head.verifier)
    exact = {layer for part in scoring if part is not None for layer in part.modules()}
    return {
        linears: describe_channels(inputs, joined(linears)[0])
        for linears, inputs in samples.items()
        if linears[0] not in exact and (model.config.encoder_config is None or inputs.abs().max() < _HUGE)
    }
