import pytest

from rolecast_core.document import Document, Record
from rolecast_jobs.coordinator import Coordinator
from rolecast_jobs.errors import StoreUnavailable
from rolecast_jobs.job import JobRequest
from rolecast_jobs.leases import ChunkResults, Setback
from rolecast_jobs.settings import JobSettings

LEASE = JobSettings().lease_seconds


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(store, clock):
    def started(holders_may_live=True):
        coordinator = Coordinator(store, JobSettings(), clock)
        coordinator.take_charge(holders_may_live=holders_may_live)
        return coordinator

    return started


def submit(store, texts):
    return store.create([Record(text=text) for text in texts], JobRequest())


def take(coordinator):
    """The next chunk that may be labelled, as its ticket and its texts."""
    for ticket in coordinator.offers(1):
        if (lease := coordinator.claim(ticket)) and coordinator.begin(ticket):
            return ticket, "".join(record.text for record in lease.records)
    return None


def finish(coordinator, ticket, texts):
    coordinator.finish(
        ticket, ChunkResults.of([Document(id="1", text=text, lang="fr", method="direct") for text in texts])
    )


def test_jobs_take_turns_and_a_new_one_goes_first(store, start, clock):
    coordinator, order = start(), []
    submit(store, "abcdefgh")
    while taken := take(coordinator):
        finish(coordinator, *taken)
        order.append(taken[1])
        clock.now += 1
        if len(order) == 1:
            submit(store, "WXYZ")
    assert order == ["ab", "WX", "cd", "YZ", "ef", "gh"]


def test_a_chunk_is_in_one_pair_of_hands_until_its_lease_lapses(store, start, clock):
    coordinator = start()
    submit(store, "ab")
    ticket, _ = take(coordinator)
    for _ in range(3):
        clock.now += LEASE - 1
        coordinator.renew(ticket)
        assert coordinator.offers(1) == []
        assert coordinator.claim(ticket) is None
    clock.now += LEASE + 1
    assert take(coordinator)[1] == "a"


def test_the_default_lease_and_pause_let_work_resume_within_a_minute():
    settings = JobSettings()
    assert settings.lease_seconds + 3 * settings.retry_seconds < 60


def test_a_restart_leaves_workers_their_chunks_but_takes_back_its_own(store, start):
    job = submit(store, "abcd")
    first = start()
    kept, _ = take(first), take(first)
    second = start(holders_may_live=True)
    assert take(second) is None
    finish(second, *kept)
    assert job.status().done == 2
    assert take(start(holders_may_live=False))[1] == "c"


def test_a_holder_that_dies_before_it_begins_casts_no_blame(store, start, clock):
    coordinator, job = start(), submit(store, "a")
    for _ in range(10):
        assert coordinator.claim(*coordinator.offers(1))
        clock.now += LEASE + 1
    assert [chunk.interruptions for chunk in job.pending(5)] == [0]


@pytest.mark.parametrize("workers", [1, 3, 8])
def test_documents_that_share_every_crash_with_poison_ones_are_cleared(store, start, clock, workers):
    coordinator = start()
    jobs = submit(store, "abXcdYeZfg"), submit(store, "hijVk")
    while not all(job.status().has_ended for job in jobs):
        in_hand = [taken for _ in range(workers) if (taken := take(coordinator))]
        crashes = any(not texts.islower() for _, texts in in_hand)
        for ticket, texts in in_hand:
            if crashes:
                coordinator.release(ticket, Setback(reason="The stage died.", crashed=True))
            else:
                finish(coordinator, ticket, texts)
        clock.now += LEASE / 2
    assert [each.text for job in jobs for each in job.failures(0, 20).failures] == list("XYZV")


def test_a_job_whose_stage_is_down_says_so_and_holds_no_other_up(store, start):
    coordinator, stuck = start(), submit(store, "abcd")
    submit(store, "WXYZ")
    coordinator.release(take(coordinator)[0], Setback(reason="The translator is away."))
    assert coordinator.waiting_for(stuck.id) == "The translator is away."
    assert [take(coordinator)[1], take(coordinator)[1], take(coordinator)] == ["WX", "YZ", None]


def test_an_answer_for_a_deleted_job_is_dropped(store, start):
    coordinator, job = start(), submit(store, "ab")
    taken = take(coordinator)
    store.delete(job.id)
    finish(coordinator, *taken)
    assert coordinator.is_idle
    assert list(store.folder.iterdir()) == []


def test_nothing_is_handed_out_before_the_coordinator_is_in_charge(store, start):
    submit(store, "ab")
    [ticket] = start().offers(1)
    with pytest.raises(StoreUnavailable):
        Coordinator(store, JobSettings()).claim(ticket)
