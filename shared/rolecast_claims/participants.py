"""Which of a roleset's roles does the act and which undergo it, by their function tags."""

from functools import cache

from rolecast_core.rolesets import rolesets


@cache
def participant_roles(roleset: str | None) -> tuple[str, tuple[str, ...]]:
    """The actor's role, and the targets' from the most to the least affected."""
    known = rolesets().get(roleset or "")
    if known is None or not known.functions:
        return "ARG0", ("ARG1", "ARG2")

    def tagged(*tags: str) -> list[str]:
        return [role for tag in tags for role, function in sorted(known.functions.items()) if function == tag]

    # For "hate" and "admire", the files tag the one who feels as a patient, and the object as an agent.
    if known.functions.get("ARG0") == "PPT" and tagged("PAG") and "stimulus" not in known.roles["ARG0"]:
        return "ARG0", tuple(tagged("PAG"))
    # With no agent, as in "arrive", "fear" and "be", the first role is the one that the claim is about.
    agents = tagged("PAG") or [role for role in tagged("CAU") if role == "ARG0"]
    actor = (agents or sorted(known.functions))[0]
    targets = tagged("PPT", "GOL", "COM") + ([] if agents else tagged("PRD"))
    return actor, tuple(role for role in dict.fromkeys([*targets, "ARG1"]) if role != actor)
