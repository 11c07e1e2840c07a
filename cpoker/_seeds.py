"""Turns a user's seed into a number, the same one in every release."""

from cpoker._inputs import read_integer


def number_from(seed: object) -> int:
    """512 bits. SHA-512 is fixed for good, which the methods of `random` are not."""
    from hashlib import sha512

    if isinstance(seed, str):
        seed = seed.encode(errors="surrogatepass")
    key = (
        b"bytes " + seed
        if isinstance(seed, bytes)
        else b"int %x" % read_integer(seed, "a seed that is not text or bytes")
    )
    return int.from_bytes(sha512(key).digest(), "big")
