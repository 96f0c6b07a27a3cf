import io

import pytest

from data import SAMPLE_FILE
from data.generate import sample_listings, write_sample


def test_committed_file_is_what_the_generator_writes():
    out = io.BytesIO()
    write_sample(out)
    assert out.getvalue() == SAMPLE_FILE.read_bytes()


def test_every_listing_says_that_it_is_made_up():
    for listing in sample_listings():
        assert listing.source == "sample"
        assert "made-up" in listing.description or "虚构" in listing.description


@pytest.mark.parametrize(("city", "low", "high"), [("北京", 3000, 5000), ("Austin", 0, 1800)])
def test_the_searches_in_the_readme_have_plenty_of_matches(city, low, high):
    two_bedrooms = [flat for flat in sample_listings() if flat.city == city and flat.bedrooms == 2]
    assert sum(low <= flat.rent <= high and flat.living_rooms == 1 for flat in two_bedrooms) >= 15
