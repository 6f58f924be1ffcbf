from types import SimpleNamespace

import pytest

from erp_wall.core.signing import InvalidSignatureError, Keyring
from erp_wall.proposals.domain.registrations import derive_credentials

OLD_KEY, NEW_KEY = "11" * 32, "22" * 32


def test_format_1_signature_is_unchanged():
    """Stored audit logs depend on these bytes. The value is from `openssl dgst -sha256 -mac HMAC`."""
    assert (
        Keyring({"1": OLD_KEY}).sign("row", b"message")
        == "1.1.2c9d9ab3def9b64e42b49634fab649e90f9efb3ecc37fb5fa11f39581723de36"
    )


def test_newest_key_signs_and_old_signatures_still_verify():
    old_signature = Keyring({"9": OLD_KEY}).sign("row", b"message")
    rotated_keyring = Keyring({"9": OLD_KEY, "10": NEW_KEY})
    rotated_keyring.verify("row", b"message", old_signature)
    assert rotated_keyring.sign("row", b"message").startswith("1.10.")


@pytest.mark.parametrize(
    ("purpose", "message", "tamper", "cause"),
    [
        ("row", b"massage", str, "does not match"),
        ("seal", b"message", str, "does not match"),
        ("row", b"message", lambda signature: signature[:-1], "does not match"),
        ("row", b"message", lambda signature: signature + "é", "does not match"),
        ("row", b"message", lambda signature: signature.replace("1.1.", "1.2."), "does not hold"),
        ("row", b"message", lambda signature: signature.replace("1.1.", "2.1."), "known format"),
        ("row", b"message", lambda signature: None, "known format"),
    ],
)
def test_tampering_is_refused_with_its_cause(purpose, message, tamper, cause):
    keyring = Keyring({"1": OLD_KEY})
    with pytest.raises(InvalidSignatureError, match=cause):
        keyring.verify(purpose, message, tamper(keyring.sign("row", b"message")))


def test_issued_credential_survives_key_rotation():
    registration, rotated_keyring = SimpleNamespace(name="WR-1"), Keyring({"9": OLD_KEY, "10": NEW_KEY})
    (credential,) = derive_credentials(Keyring({"9": OLD_KEY}), registration, 1.0)
    assert derive_credentials(rotated_keyring, registration, 1.0) == [
        *derive_credentials(Keyring({"10": NEW_KEY}), registration, 1.0),
        credential,
    ]
    assert credential not in derive_credentials(rotated_keyring, registration, 2.0)
