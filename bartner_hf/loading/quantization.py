"""How layers are coded in int8, and their products in the torch backend. docs/performance.md gives the reasons."""

import platform
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ..model.errors import BartNerError
from ..model.kernels import Kernel, Kernels, RoutedLinear, call_each, joined
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor, as_document

# Shows which channels run large. That is a trait of the weights far more than of the text, so one sample serves all
# models, and a result never depends on what else the user has tagged.
_SAMPLE = (
    "Maria Okafor, the chair of Northwind Shipping, told reporters in Lisbon on Tuesday that talks would go on.",
    "The Danish side beat Glasgow Rangers 2-1 (halftime 0-1) before a crowd of 41,500.",
    "SHARES FALL AS CENTRAL BANK RAISES RATES",
    "From: j.lind@example.org\nSent: 2019-03-14\n\nHi Tom,\n\nOrder #A-7731\t$120.50\nCall (555) 010-2277!",
    "Señora Núñez llegó ayer. Вчера в Москве. 他住在北京。",
    '"We did not expect it," he said, adding that prices may rise by 3.5 percent next year.',
    "History of myocardial infarction, stroke or severe renal impairment within the past 6 months",
    "Patients aged 18 to 65 years with HbA1c > 7.5% despite metformin 1000 mg twice daily.",
    "my legs and lower back ached so badly that I could not sleep",
    "Expression of the IL-2 gene in human T cells requires NF-kappa B.",
)
# Some encoders, such as ModernBERT, give a few layers inputs in the thousands on a few subwords. Those stay in fp32.
_HUGE = 150


class _Recorder(Kernels):
    exact = False

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[Any, list[Tensor]] = defaultdict(list)

    def make(self, linears: Sequence[nn.Linear]) -> Kernel:
        def record(hidden: Tensor) -> Tensor:
            self.inputs[linears[0]].append(hidden.flatten(0, -2))
            return call_each(hidden, linears)

        return record


class Int8Kernels(Kernels):
    """Each row of the input has its own scale, and each output channel of the weights."""

    exact = False

    def __init__(self, samples: dict[Any, Tensor]) -> None:
        super().__init__()
        self._samples = samples

    def make(self, linears: Sequence[nn.Linear]) -> Kernel | None:
        if (sample := self._samples.get(linears[0])) is None:
            return super().make(linears)
        return int8_kernel(*joined(linears), sample)


def smoothing(sample: Tensor, weight: Tensor) -> Tensor:
    """A factor for each input channel, to share its size evenly with the weights: SmoothQuant (Xiao et al. 2023)."""
    spreads = sample.square().mean(dim=0).sqrt()
    spreads = spreads.clamp(min=spreads.median() + 1e-8)  # a channel that the sample left quiet may yet fire
    return ((weight.square().mean(dim=0).sqrt() + 1e-8) / spreads).sqrt()


def zero_point(lows: Tensor, highs: Tensor) -> int:
    """The code for 0 that suits most rows, given their ranges."""
    return int((255 * (-lows / (highs - lows)).nan_to_num(0.5).median()).clamp(8, 247))


def coded_weight(weight: Tensor, factors: Tensor) -> tuple[Tensor, Tensor]:
    """The codes, and a scale for each output channel. `weight` is used up."""
    # Without VNNI, a processor adds each two neighbouring products in 16 bits, and saturates. That cannot happen if two
    # weights of one sign sum to at most 128, which is finer than the usual remedy of 7-bit weights.
    pairs = weight.div_(factors)[:, :-1:2] + weight[:, 1::2]
    largest = torch.stack([pairs.abs_().amax(dim=1), weight.amax(dim=1), -weight.amin(dim=1)]).amax(dim=0)
    scales = largest.clamp(min=1e-12) / 127
    return weight.div_(scales[:, None]).round_().to(torch.int8), scales


def int8_product(weight: Tensor, factors: Tensor, *, zero: int, usual_rows: int) -> Kernel:
    """Multiplies rows of uint8 codes, in which `zero` stands for 0, and gives fp32. `weight` is used up."""
    operators: Any = torch.ops.onednn
    codes, scales = coded_weight(weight, factors)
    packed = operators.qlinear_prepack(codes, [usual_rows, weight.shape[1]])
    # oneDNN would work out the share of the input's zero point again at every call.
    without_zero = -zero * codes.sum(dim=1) * scales
    multiply, no_zeros = operators.qlinear_pointwise.default, torch.zeros_like(scales, dtype=torch.long)
    settings = packed, scales, no_zeros, without_zero, 1.0, 0, torch.float32, "none"
    return lambda coded: multiply(coded, 1.0, 0, *settings, [], "")


def int8_kernel(weight: Tensor, bias: Tensor, sample: Tensor) -> Kernel:
    factors = smoothing(sample, weight)
    zero = zero_point(*(sample * factors).aminmax(dim=1))
    multiply, rounding = int8_product(weight, factors, zero=zero, usual_rows=64), torch.tensor(zero + 0.5)

    def kernel(hidden: Tensor) -> Tensor:
        rows = hidden.flatten(0, -2) * factors
        steps = torch.maximum(rows.amax(1, keepdim=True) / (255 - zero), rows.amin(1, keepdim=True) / -zero)
        steps.clamp_(min=1e-12)
        coded = torch.addcdiv(rounding, rows, steps, out=rows).to(torch.uint8)
        product = multiply(coded)
        return torch.addcmul(bias, product, steps, out=product).view(*hidden.shape[:-1], -1)

    return kernel


def quantize_for_tagging(model: BartForPointerNER, processor: BartNerProcessor) -> None:
    """Make the pipeline multiply in int8. The weights stay as they are, so the model trains and saves in fp32."""
    if model.device.type != "cpu" or model.dtype != torch.float32:
        raise BartNerError(f"int8 is for an fp32 model on a CPU, not for {model.dtype} on {model.device}")
    if platform.machine().lower() not in ("x86_64", "amd64") or not torch.backends.mkldnn.is_available():
        raise BartNerError("int8 needs an x86-64 processor, and a build of PyTorch with oneDNN")
    model.kernels = Int8Kernels(sample_inputs(model, processor))


def sample_inputs(model: BartForPointerNER, processor: BartNerProcessor) -> dict[Any, Tensor]:
    """The layers that are to multiply in int8, each with its input from the sample."""
    cuts = processor.cut([as_document(text) for text in _SAMPLE])
    batch: dict[str, Any] = processor.collate([window for cut in cuts for window in cut.windows])
    with torch.no_grad(), (recorder := _Recorder()).in_use():
        batch["encoder_outputs"] = model.encode(batch["input_ids"], batch["attention_mask"])
        model.generate(**batch, num_beams=1, max_new_tokens=8)
        if model.config.verifier:
            model.verify(**batch)
    samples = {layer: torch.cat(inputs) for layer, inputs in recorder.inputs.items()}
    return {
        layer: rows for layer, rows in samples.items() if type(layer) is not RoutedLinear or rows.abs().max() < _HUGE
    }
