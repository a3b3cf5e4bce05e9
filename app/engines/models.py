"""Model names and prices. Prices come with the genai-prices package, so nothing is fetched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from domain.runs.runs import Usage

DEFAULT_ALIASES: dict[str, str] = {
    "haiku": "claude-haiku-5-5",
    "sonnet": "claude-sonnet-5-6",
    "opus": "claude-opus-5-6",
}


_BEDROCK_PREFIX = re.compile(r"^([\w-]+\.)?anthropic\.")


@dataclass(frozen=True, slots=True)
class ModelCatalog:
    """The models that a server's settings let agents name."""

    aliases: Mapping[str, str]
    self_hosted: str | None = None  # it answers to every name, and costs nothing

    def resolve(self, name: str) -> str:
        """Returns the id that an alias stands for. Any other name is taken to be an id."""
        return self.self_hosted or self.aliases.get(name) or self.aliases.get(name.lower()) or name

    def is_known(self, name: str) -> bool:
        """Says whether a name is an alias, an alias's target, or a model that has a price."""
        if name in self.aliases or name.lower() in self.aliases or name in self.aliases.values():
            return True
        return self.price(name, Usage()) is not None

    def price(self, name: str, usage: Usage) -> float | None:
        return 0.0 if self.self_hosted else price(self.resolve(name), usage)


def price(model_id: str, usage: Usage) -> float | None:
    """Returns one call's cost in US dollars at Anthropic's list prices, or None for an unknown model.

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
    model_id = _BEDROCK_PREFIX.sub("", model_id)
    try:
        return float(genai_prices.calc_price(tokens, model_id, provider_id="anthropic").total_price)
    except LookupError:
        return None
