"""A provider's failure in one line, with none of the provider's own text."""

import re

_TOO_LONG = r"context[ _](length|window|size|limit)|too many tokens"


def explained(error: Exception, model: str, timeout: float) -> str:
    """The cause and the fix."""
    status = getattr(error, "status_code", None)
    kind = type(error).__name__

    def says(pattern: str) -> bool:
        return bool(re.search(pattern, str(error), re.IGNORECASE))

    if kind in {"Timeout", "TimeoutError"}:
        return f"{model} did not answer in {timeout:g} s. Retry, or raise LABMATES_MODEL_TIMEOUT."
    if kind == "ContextWindowExceededError" or (status == 400 and says(_TOO_LONG)):
        return f"The prompt was too long for {model}. Lower LABMATES_CONTEXT_TOKENS."
    if kind == "ContentPolicyViolationError" or (status == 400 and says("content_(policy|filter)")):
        return f"{model} refused to answer. Rephrase the message."
    if status in {401, 403} or says(r"api[ _-]?key|missing credentials"):
        return (
            f"The key for {model} is missing or was refused. Set LABMATES_API_KEY, or the "
            "provider's own variable, to a valid key."
        )
    if status == 404 or says(r"model.{0,80}(not found|does not exist)|invalid model"):
        return f"The endpoint has no model {model}. Check LABMATES_MODEL and LABMATES_API_BASE."
    if status in {402, 429}:
        return f"{model} is over its rate limit or quota. Wait and retry, or check the account."
    if says(r"connection error|cannot connect|connect(ion)? (call |attempts )?(failed|refused)"):
        return (
            f"The endpoint of {model} cannot be reached. Check that it is running, and "
            "LABMATES_API_BASE."
        )
    if status in {400, 422}:
        return (
            f"{model} rejected the request (HTTP {status}). Check LABMATES_MODEL, and that the "
            "model supports JSON schemas."
        )
    return (
        f"The endpoint of {model} failed or sent no valid answer. Retry; if it lasts, check the "
        "provider's status and LABMATES_API_BASE."
    )
