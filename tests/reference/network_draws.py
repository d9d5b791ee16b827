"""Reglab's masks, starting weights, batches and toy data, transcribed from their definitions in docs/networks.md."""

import math
from collections.abc import Iterator

DATA, WEIGHTS, BATCHES, LABELS = 0, 3, 5, 6


def absorb(key: int, value: int) -> int:
    x = (key + value * 0x9E3779B9) % 2**32
    x = (x ^ (x >> 16)) * 0x85EBCA6B % 2**32
    x = (x ^ (x >> 13)) * 0xC2B2AE35 % 2**32
    return x ^ (x >> 16)


def draws(seed: int, step: int, layer: int, sample: int, width: int) -> list[int]:
    key = 0x9E3779B9
    for value in (seed, step, layer, sample):
        key = absorb(key, value)
    return [absorb(key, unit) for unit in range(width)]


def kept(seed: int, step: int, layer: int, sample: int, width: int, rate: float) -> list[bool]:
    return [draw >= math.floor(rate * 2**32) for draw in draws(seed, step, layer, sample, width)]


def scramble(z: int) -> int:
    z %= 2**64
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB % 2**64
    return z ^ (z >> 31)


class Random:
    """SplitMix64."""

    GAMMA = 0x9E3779B97F4A7C15

    def __init__(self, seed: int, stream: int, index: int) -> None:
        self.state = scramble(scramble(scramble(seed + self.GAMMA) + stream) + index)

    def bits(self) -> int:
        self.state += self.GAMMA
        return scramble(self.state)

    def uniform(self) -> float:
        return (self.bits() >> 11) / 2**53

    def normal(self) -> float:
        return math.sqrt(-2 * math.log(1 - self.uniform())) * math.cos(math.tau * self.uniform())

    def below(self, count: int) -> int:
        return (self.bits() >> 32) * count >> 32

    def permutation(self, count: int) -> list[int]:
        items = list(range(count))
        for last in range(count - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


def starting_weights(seed: int, layer: int, inputs: int, outputs: int, activation: str) -> list[float]:
    random = Random(seed, WEIGHTS, layer)
    deviation = math.sqrt((2 if activation == "relu" else 1) / inputs)
    return [deviation * random.normal() for _ in range(inputs * outputs)]


def batches(seed: int, rows: int, size: int) -> Iterator[list[int]]:
    epoch = 0
    while True:
        order = Random(seed, BATCHES, epoch).permutation(rows) if size < rows else list(range(rows))
        yield from (order[first : first + size] for first in range(0, rows, size))
        epoch += 1


def toy_point(shape: str, label: int, along: float) -> complex:
    def turned(angle: float) -> complex:
        return complex(math.cos(angle), math.sin(angle))

    if shape == "moons":
        return (-1) ** label * (turned(math.pi * along) - complex(0.5, 0.25))
    if shape == "circles":
        return (1.2, 0.6)[label] * turned(math.tau * along)
    return (-1) ** label * 1.5 * math.sqrt(along) * turned(1.5 * math.tau * math.sqrt(along))


def toy_data(shape: str, count: int, noise: float, flipped: float, seed: int, sample: int) -> dict[str, list[float]]:
    random = Random(seed, DATA, sample)
    inputs = []
    for i in range(count):
        point = toy_point(shape, i % 2, random.uniform())
        inputs += [point.real + noise * random.normal(), point.imag + noise * random.normal()]
    wrong = Random(seed, LABELS, sample).permutation(count)[: math.floor(flipped * count + 0.5)]
    return {"inputs": inputs, "targets": [(i + (i in wrong)) % 2 for i in range(count)]}
