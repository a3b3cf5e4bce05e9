"""Model names and prices. Prices come with the genai-prices package, so nothing is fetched."""

from collections.abc import Mapping

from domain.runs.runs import Usage

DEFAULT_ALIASES: dict[str, str] = {
    "haiku": "claude-haiku-5-5",
    "sonnet": "claude-sonnet-5-6",
    "opus": "claude-opus-5-6",
}


def resolve_model(name: str, aliases: Mapping[str, str]) -> str:
    """Returns the id that an alias stands for. Any other name is taken to be an id."""
    return aliases.get(name) or aliases.get(name.lower()) or name


def is_known_model(name: str, aliases: Mapping[str, str]) -> bool:
    """Says whether a name is an alias, an alias's target, or a Claude model that has a listed price."""
    if name in aliases or name.lower() in aliases or name in aliases.values():
        return True
    return price(name, Usage()) is not None


def price(model_id: str, usage: Usage) -> float | None:
    """Returns one call's cost in US dollars, or None for an unknown model.

    Price calls one by one and add the results: some models charge more for a long prompt.
    """
    import genai_prices  # slow to load

    tokens = genai_prices.Usage(
        # The API counts cached tokens apart from the input; this library counts them in it.
        input_tokens=usage.input_tokens + usage.cache_write_tokens + usage.cache_read_tokens,
        cache_write_tokens=usage.cache_write_tokens,
        cache_read_tokens=usage.cache_read_tokens,
        output_tokens=usage.output_tokens,
    )
    try:
        return float(genai_prices.calc_price(tokens, model_id, provider_id="anthropic").total_price)
    except LookupError:
        return None
