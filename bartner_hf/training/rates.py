"""A learning rate of their own for some of the weights."""

from collections.abc import Iterable

from torch.nn import Parameter
from torch.optim import Optimizer


def give_own_rate(optimizer: Optimizer, parameters: Iterable[Parameter], rate: float, **settings: float) -> None:
    """Move `parameters` into groups of their own, which keep the rest of their settings."""
    chosen = set(parameters)
    for group in list(optimizer.param_groups):
        if own := [each for each in group["params"] if each in chosen]:
            group["params"] = [each for each in group["params"] if each not in chosen]
            optimizer.add_param_group(group | {"params": own, "lr": rate} | settings)
