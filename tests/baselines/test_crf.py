from itertools import pairwise, product

import pytest
import torch

from bartner_hf.baselines.crf import Crf

LENGTHS = [4, 1, 3, 2]
MASK = torch.arange(4) < torch.tensor(LENGTHS)[:, None]


@pytest.fixture(params=["free", "bio"])
def case(request):
    """A CRF over O, B and I, its emissions, and for each row the score of every allowed sequence."""
    torch.manual_seed(0)
    may_start, may_follow = torch.ones(3, dtype=torch.bool), torch.ones(3, 3, dtype=torch.bool)
    may_start[2] = may_follow[0, 2] = request.param == "free"
    crf = Crf(may_start, may_follow)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter, std=2)
    emissions = (torch.randn(4, 4, 3) + torch.tensor([0, 0, 2])) * torch.where(MASK, 1, 100)[..., None]
    scores = [
        {
            path: crf.start[path[0]]
            + sum(row[word, tag] for word, tag in enumerate(path))
            + sum(crf.transitions[pair] for pair in pairwise(path))
            + crf.end[path[-1]]
            for path in product(range(3), repeat=length)
            if may_start[path[0]] and all(may_follow[pair] for pair in pairwise(path))
        }
        for row, length in zip(emissions, LENGTHS, strict=True)
    ]
    return crf, emissions, scores


def partitions(scores):
    return torch.stack([torch.stack(list(row.values())).logsumexp(dim=0) for row in scores])


def test_partition_function_equals_brute_force(case):
    crf, emissions, scores = case
    torch.testing.assert_close(crf.log_partition(emissions, MASK), partitions(scores))


def test_likelihood_and_its_gradient_equal_brute_force(case):
    crf, emissions, scores = case
    paths = [(0, 1, 2, 0), (1,), (1, 2, 1), (1, 2)]
    tags = torch.tensor([[*path, *[-100] * (4 - len(path))] for path in paths])
    found = crf.log_likelihood(emissions, tags, MASK)
    wanted = torch.stack([row[path] for row, path in zip(scores, paths, strict=True)]) - partitions(scores)
    torch.testing.assert_close(found, wanted)
    torch.testing.assert_close(*(torch.autograd.grad(each.sum(), list(crf.parameters())) for each in (found, wanted)))


def test_viterbi_equals_brute_force(case):
    crf, emissions, scores = case
    found = [tuple(path[:length]) for path, length in zip(crf.viterbi(emissions, MASK).tolist(), LENGTHS, strict=True)]
    assert found == [max(row, key=row.get) for row in scores]


def test_a_batch_of_single_words(case):
    crf, emissions, scores = case
    assert tuple(crf.viterbi(emissions[1:2, :1], MASK[1:2, :1])[0].tolist()) == max(scores[1], key=scores[1].get)
    found = crf.log_likelihood(emissions[1:2, :1], torch.tensor([[1]]), MASK[1:2, :1])
    torch.testing.assert_close(found[0], scores[1][1,] - partitions(scores)[1])
