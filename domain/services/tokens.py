"""Issuing and checking tokens. Only a token's hash is stored."""

from datetime import datetime
from hashlib import sha256

from domain.people import Actor, Token
from domain.playbooks import Config
from domain.services.ports import Ports, Transaction


def digest_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(
    ports: Ports, tx: Transaction, user_id: str, name: str, expires_at: datetime | None = None
) -> tuple[Token, str]:
    secret = f"dw_{ports.new_secret()}"
    token = Token(tx.new_id("token"), user_id, name, digest_of(secret), tx.now, expires_at)
    tx.save(token)
    return token, secret


async def authenticate(ports: Ports, secret: str) -> tuple[Actor, Config, int] | None:
    """Whom the token stands for, their configuration, and the last position in their change log."""
    stored = await ports.store.token(digest_of(secret))
    if stored is None:
        return None
    token, config, position = stored
    user = config.users[token.user_id]
    if token.revoked_at or not user.active or (token.expires_at and token.expires_at <= ports.clock()):
        return None
    return Actor(config.workspace.id, user, token.id), config, position
