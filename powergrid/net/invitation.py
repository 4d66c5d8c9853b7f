"""The code that a host reads out: an address, a port and a secret in twenty letters and digits."""

import re
import secrets
import unicodedata
from ipaddress import IPv4Address
from textwrap import wrap
from typing import NamedTuple

from powergrid.message import BadInput

#: Crockford's base 32, which leaves out the letters that look like digits.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH, _GROUP = 20, 5
_ADDRESS_BITS, _PORT_BITS, _SECRET_BITS, _CHECK_BITS = 32, 16, 42, 10
#: A prime, so that one wrong sign, or two that have changed places, never pass.
_CHECK = 1021
#: What stands between the groups, or a chat puts around them.
_PADDING = re.compile(r"""[-‐-―−\s"'`“”„‘’.,\u200b]""")


class Invitation(NamedTuple):
    address: str
    port: int
    secret: int

    @classmethod
    def read(cls, text: str) -> "Invitation":
        """Raises `BadInput`. A mistyped code is noticed here, before anybody is called."""
        bare = _PADDING.sub("", unicodedata.normalize("NFKC", text[:200])).upper()
        bare = bare.translate(_LOOKALIKES)
        if len(bare) != _LENGTH:
            raise BadInput(
                "An invitation code has {n} letters and digits. This one has {count}.",
                n=_LENGTH,
                count=len(bare),
            )
        number = 0
        for sign in bare:
            number = number * len(_SIGNS) + _SIGNS.find(sign)
        rest, address = divmod(number >> _CHECK_BITS, 1 << _ADDRESS_BITS)
        secret, port = divmod(rest, 1 << _PORT_BITS)
        if number % _CHECK or not port or not set(bare) <= set(_SIGNS):
            raise BadInput("This code is wrong: a letter or digit is mistyped.")
        return cls(str(IPv4Address(address)), port, secret)

    def __str__(self) -> str:
        number = (self.secret << _PORT_BITS | self.port) << _ADDRESS_BITS
        number = (number | int(IPv4Address(self.address))) << _CHECK_BITS
        number += -number % _CHECK
        signs = (_SIGNS[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
        return "-".join(wrap("".join(signs), _GROUP))


def new_secret() -> int:
    return secrets.randbits(_SECRET_BITS)
