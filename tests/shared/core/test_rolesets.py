import pytest

from rolecast_core.rolesets import participant_roles


@pytest.mark.parametrize(
    ("roleset", "roles"),
    [("hate.01", ("ARG0", "ARG1")), ("favor.01", ("ARG0", "ARG1")), ("optimistic.01", ("ARG1", "ARG0"))],
)
def test_the_one_who_feels_is_the_actor(roleset, roles):
    actor, targets = participant_roles(roleset)
    assert (actor, targets[0]) == roles
