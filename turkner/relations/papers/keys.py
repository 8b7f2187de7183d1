"""What a model file holds in place of the words of its training text."""

from hashlib import blake2b


def text_key(text: str) -> int:
    """64 bits, so that no two of a model's features share a key."""
    digest = blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
