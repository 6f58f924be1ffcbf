"""Signs and verifies with HMAC-SHA256 under versioned keys. A signature is `<format>.<key id>.<hex>`."""

import hmac
import json
from collections.abc import Mapping

FORMAT = "1"
# Where site_config.json keeps the keys.
CONFIG_KEY = "erp_wall_keys"
KEY_BYTES = 32


class InvalidSignatureError(Exception):
    pass


class Keyring:
    """Signs with the highest-numbered key, and verifies with any."""

    def __init__(self, hex_keys: Mapping[str, str]) -> None:
        self.keys = {key_id: bytes.fromhex(key) for key_id, key in hex_keys.items()}
        self.current_key_id = max(self.keys, key=int)
        self._hmac_cache: dict[tuple[str, str], hmac.HMAC] = {}

    @classmethod
    def from_config(cls, config: bytes) -> Keyring:
        """Load the keys from `config`, the bytes of site_config.json. Raise ValueError if they are invalid."""
        try:
            keyring = cls(json.loads(config)[CONFIG_KEY])
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"there is no valid `{CONFIG_KEY}`") from error
        if any(len(key) < KEY_BYTES for key in keyring.keys.values()):
            raise ValueError(f"a key in `{CONFIG_KEY}` is shorter than {KEY_BYTES} bytes")
        return keyring

    def sign(self, purpose: str, message: bytes) -> str:
        return self._compute_signature(self.current_key_id, purpose, message)

    def sign_with_all_keys(self, purpose: str, message: bytes) -> list[str]:
        """Return a signature of `message` under each key, newest first."""
        newest_first = sorted(self.keys, key=int, reverse=True)
        return [self._compute_signature(key_id, purpose, message) for key_id in newest_first]

    def verify(self, purpose: str, message: bytes, untrusted_signature: str | None) -> None:
        """Raise InvalidSignatureError unless `untrusted_signature` signs `message` for `purpose`."""
        parts = (untrusted_signature or "").split(".")
        if len(parts) != 3 or parts[0] != FORMAT:
            raise InvalidSignatureError("it has no signature of a known format")
        if parts[1] not in self.keys:
            raise InvalidSignatureError("it is signed with a key that this site does not hold")
        expected = self._compute_signature(parts[1], purpose, message)
        if not hmac.compare_digest(expected.encode(), ".".join(parts).encode()):
            raise InvalidSignatureError("its signature does not match")

    def _compute_signature(self, key_id: str, purpose: str, message: bytes) -> str:
        # Domain separation: a signature for one `purpose` is invalid for any other.
        if not (initial_mac := self._hmac_cache.get((key_id, purpose))):
            initial_mac = hmac.new(self.keys[key_id], f"{FORMAT}\0{purpose}\0".encode(), "sha256")
            self._hmac_cache[key_id, purpose] = initial_mac
        mac = initial_mac.copy()
        mac.update(message)
        return f"{FORMAT}.{key_id}.{mac.hexdigest()}"
