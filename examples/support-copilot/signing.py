"""RS256 JWTs, with a new key at each start. It only spares this example a dependency: in a product, use your
identity provider's JWTs, or a library such as PyJWT."""

import base64
import hashlib
import json
import secrets

EXPONENT = 65537
KEY_BYTES = 256
SHA256_DIGEST_INFO = bytes.fromhex("3031300d060960864801650304020105000420")


def random_prime():
    while True:
        candidate = secrets.randbits(KEY_BYTES * 4) | 3 << (KEY_BYTES * 4 - 2) | 1
        if any(candidate % small == 0 for small in range(3, 1000, 2)) or candidate % EXPONENT == 1:
            continue
        if all(pow(base, candidate - 1, candidate) == 1 for base in (2, 3, 5, 7)):
            return candidate


p, q = random_prime(), random_prime()
modulus, private_exponent = p * q, pow(EXPONENT, -1, (p - 1) * (q - 1))
key_id = secrets.token_hex(8)


def base64url(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def public_keys():
    n, e = base64url(modulus.to_bytes(KEY_BYTES, "big")), base64url(EXPONENT.to_bytes(3, "big"))
    return {"keys": [{"kty": "RSA", "kid": key_id, "n": n, "e": e}]}


def sign(claims):
    signed = ".".join(base64url(json.dumps(part).encode()) for part in ({"alg": "RS256", "kid": key_id}, claims))
    digest = SHA256_DIGEST_INFO + hashlib.sha256(signed.encode()).digest()
    padded = int.from_bytes(b"\x00\x01" + b"\xff" * (KEY_BYTES - len(digest) - 3) + b"\x00" + digest, "big")
    return f"{signed}.{base64url(pow(padded, private_exponent, modulus).to_bytes(KEY_BYTES, 'big'))}"
