from itertools import accumulate


def with_flags(command, *more):
    """The command and more words. A flag among these takes the place of the same one, since repeats are refused."""
    flags = accumulate(map(str, command), lambda flag, word: word if word.startswith("--") else flag)
    return [
        word for word, flag in zip(command, flags, strict=True) if not flag.startswith("--") or flag not in more
    ] + [*more]
